// Where a thawing chunk's cells come from: the store, or else the generator.
#pragma once

#include "streaming/packed_store.hpp"

namespace scree {

struct LoadedChunk {
    ChunkImage image;
    bool asStored = true;  ///< False if it had stamps, which were left out.
    bool wasStored = false;
};

/// It has a material table of its own, since the world may replace its own while a job runs.
class ChunkSource {
public:
    /// Throws StreamError if the generator names an unknown material.
    ChunkSource(PackedStore& packed, const Generator& generator, const Simulation& simulation);

    /// Only a chunk that was running at the last commit holds stamps. Throws StreamError.
    LoadedChunk load(Point chunk, bool keepStamps) const;

private:
    ChunkImage generate(Point chunk) const;
    ChunkImage toImage(const Stencil& stencil, Rect part) const;

    PackedStore& packed_;
    const Generator& generator_;
    std::uint64_t seed_;
    Rect limits_;
    MaterialTable materials_;
    std::vector<MaterialId> palette_;
};

}  // namespace scree
