// Shelves, cantilevers and dams. A beam is a row of thin sections through a breakable solid.
#pragma once

#include <array>
#include <optional>

#include "base/compiler.hpp"
#include "base/recycled.hpp"
#include "grid/cell_load.hpp"
#include "grid/cell_set.hpp"
#include "grid/cursor.hpp"
#include "masks/masks.hpp"

namespace scree {

/// A shelf runs along x and is thick in y. A wall runs along y.
enum class Axis : std::uint8_t { Shelf, Wall };

inline Point cellOf(Axis axis, int station, int across) {
    return axis == Axis::Shelf ? Point{station, across} : Point{across, station};
}

/// The solid cells from `first` up to `end`, across the beam at `station`.
struct Section {
    int station;
    int first;
    int end;
    Load weight = 0;                ///< The weight of its first cell.
    std::int64_t faceStrength = 0;  ///< The lesser strength of its two outer cells.
    bool loaded = false;            ///< Whether liquid or powder touches it.
    std::int64_t cellLoad = 0;      ///< The load from bodies and characters, towards `end`.
};

struct Beam {
    Axis axis;
    recycled::Vector<Section> sections;
    std::array<bool, 2> clamped{};  ///< Whether a support holds its first end, and its last.
    int origin = 0;                 ///< The station from which it was traced.
};

class BeamFinder {
public:
    BeamFinder(CellReader& cells, MaskCache& masks, const FindCellLoads& findCellLoads)
        : cells_(cells), masks_(masks), findCellLoads_(findCellLoads) {}

    /// Finds the beams of a chunk that touch liquid, powder or a body, or lie by the cells that
    /// `changed`.
    void find(Point chunk, Extent changed);
    /// The beams found that are both clamped and loaded, each once.
    const recycled::Vector<Beam>& beams() const { return beams_; }

private:
    SCREE_ALWAYS_INLINE Cell get(Axis axis, int station, int across) {
        return cells_.get(cellOf(axis, station, across));
    }

    void trace(Axis axis, Point cell);
    bool addCellLoads(Beam& beam);
    /// The terrain of the chunk's row that holds a cell.
    Bits solidRow(Point cell);
    int solidCells(Axis axis, int station, int across, int direction);
    std::optional<Section> sectionAt(Axis axis, int station, int across);
    bool extend(Beam& beam, int direction);
    void followTrunk(Beam& beam, int direction) const;

    CellReader& cells_;
    MaskCache& masks_;
    const FindCellLoads& findCellLoads_;
    RecentChunks<const ChunkMasks*> recent_;
    /// By axis: the face cells of the beams found so far.
    std::array<CellSet, 2> traced_;
    recycled::Vector<Beam> beams_;
};

}  // namespace scree
