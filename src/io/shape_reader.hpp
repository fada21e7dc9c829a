// Reads the keys that say which cells a table fills, and with what.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <scree/world.hpp>

#include "input/warnings.hpp"
#include "io/picture_stencil.hpp"
#include "io/scene_files.hpp"

namespace scree {

/// One reader serves a whole scene, so that it can hold the scene to its limits.
class ShapeReader {
public:
    /// `world` has bounds, and it and `warnings` outlive the reader.
    ShapeReader(const World& world, SceneFiles files, Warnings& warnings)
        : world_(world),
          bounds_(world.def().bounds.value_or(Rect{})),
          files_(std::move(files)),
          warnings_(warnings) {}

    /// The keys that read() knows, followed by `others`.
    static std::vector<std::string> keysWith(const std::vector<std::string>& others);

    /// Sets the shape and the material, and leaves the table's other keys to the caller.
    PlaceDef read(const Value& table);

private:
    template <class Shape>
    Stencil drawInWorld(const Shape& shape, MaterialId material, const Location& where);
    Stencil readImage(const Value& table, const Value& image);
    /// Returns `palette` with the keys of `table`, which may be null.
    Palette readPalette(const Value* table, Palette palette) const;

    void countPlaced(Rect box, const Location& where);
    void countStencil(Rect box, const Location& where);

    const World& world_;
    Rect bounds_;
    SceneFiles files_;
    Warnings& warnings_;
    std::int64_t placedCells_ = 0;
    std::int64_t stencilCells_ = 0;
    std::int64_t crossings_ = 0;
};

}  // namespace scree
