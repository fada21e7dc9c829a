#include "capi/handles.hpp"

#include <scree/files.hpp>

namespace scree::c {

Handles<scree_world, WorldSlot>& worlds() {
    return everlasting<scree_world, WorldSlot>("the world");
}

Handles<scree_materials, MaterialSet>& materialSets() {
    return everlasting<scree_materials, MaterialSet>("the set of materials");
}

Handles<scree_snapshot, Snapshot>& snapshots() {
    return everlasting<scree_snapshot, Snapshot>("the snapshot");
}

Handles<scree_stream, StreamSlot>& streams() {
    return everlasting<scree_stream, StreamSlot>("the stream");
}

World& worldOf(scree_world handle) {
    WorldSlot& slot = worlds()[handle];
    return slot.stream != nullptr ? slot.stream->world() : slot.own.value();
}

MaterialSet materialsOr(scree_materials handle) {
    return handle != nullptr ? materialSets()[handle] : builtinMaterials();
}

Shape toShape(const scree_shape* given) {
    const scree_shape shape = readGrown(given, "shape");
    switch (toEnum(shape.kind, SCREE_STENCIL, "the shape's kind")) {
        case SCREE_RECT:
            return fromC(shape.rect);
        case SCREE_DISC:
            return Disc{shape.at.x, shape.at.y, shape.radius};
        case SCREE_LINE:
            return Line{fromC(shape.at), fromC(shape.to), shape.radius};
        case SCREE_STENCIL:
            break;
    }
    const auto listOf = [&](const auto* first) {
        return std::span(first, first != nullptr ? shape.cell_count : 0);
    };
    return Stencil{fromC(shape.rect),
                   toMaterials(shape.materials, shape.cell_count, "the stencil's materials"),
                   twins<Color>(listOf(shape.art)), twins<float>(listOf(shape.temperatures)),
                   twins<std::uint8_t>(listOf(shape.crumbs))};
}

WorldDef toWorldDef(const scree_world_def* given) {
    const scree_world_def def = readGrown(given, "the world's def");
    const Rect bounds = fromC(def.bounds);
    return {when(bounds != Rect{}, bounds),
            def.seed,
            def.gravity,
            def.ambient,
            def.pressure,
            def.breakage,
            def.detach,
            (def.options & SCREE_NO_MOMENTUM) == 0};
}

std::vector<MaterialId> toMaterials(const scree_material* first, std::size_t count,
                                    const char* name) {
    return twins<MaterialId>(array(first, count, name));
}

}  // namespace scree::c
