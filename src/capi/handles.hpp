// The objects that the handles of scree.h name, and conversions between its values and C++.
#pragma once

#include <optional>

#include <scree/scree.h>
#include <scree/streaming.hpp>

#include "base/c_calls.hpp"

namespace scree::c {

struct WorldSlot {
    /// A slot either owns its world, or names the stream that does.
    std::optional<World> own;
    Stream* stream = nullptr;

    // The results that calls lend to the game.
    std::vector<scree_amount> dug;
    std::vector<scree_rect> dirty;
    BodyPicture picture;
    std::vector<std::byte> save;
};

struct StreamSlot {
    Stream stream;
    scree_world world = nullptr;
    std::string writeError;
};

Handles<scree_world, WorldSlot>& worlds();
Handles<scree_materials, MaterialSet>& materialSets();
Handles<scree_snapshot, Snapshot>& snapshots();
Handles<scree_stream, StreamSlot>& streams();

World& worldOf(scree_world handle);
/// Returns the built-in materials if `handle` is null.
MaterialSet materialsOr(scree_materials handle);

inline Point fromC(scree_point point) {
    return {point.x, point.y};
}
inline Vec2 fromC(scree_vec2 vector) {
    return {vector.x, vector.y};
}
inline Rect fromC(scree_rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}
inline scree_vec2 toC(Vec2 vector) {
    return {vector.x, vector.y};
}
inline scree_rect toC(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}
inline scree_amount toC(Amount amount) {
    return {amount.material, amount.cells};
}

template <class Id>
std::uint64_t number(Id id) {
    return static_cast<std::uint64_t>(id);
}

template <class T>
std::optional<T> when(bool present, T value) {
    return present ? std::optional(value) : std::nullopt;
}

/// Runs a call that makes something. It checks `out` first, so that nothing is made in vain.
template <class Handle, class Make>
scree_status handOut(Handle* out, const Make& make) {
    return call([&] {
        Handle& made = need(out, "out");
        made = make();
    });
}

Shape toShape(const scree_shape* given);
inline constexpr std::size_t kFirstWorldDefSize = offsetof(scree_world_def, options);

WorldDef toWorldDef(const scree_world_def* given);
std::vector<MaterialId> toMaterials(const scree_material* first, std::size_t count,
                                    const char* name);

}  // namespace scree::c
