// The objects that the handles of scree.h name, and conversions between its values and C++.
#pragma once

#include <optional>

#include <scree/scree.h>
#include <scree/streaming.hpp>

#include "base/c_calls.hpp"

namespace scree::c {

// clang-format off
template <> inline constexpr std::size_t kFirstSize<scree_world_def> = offsetof(scree_world_def, options);
template <> inline constexpr std::size_t kFirstSize<scree_shape> = offsetof(scree_shape, temperatures);
template <> inline constexpr std::size_t kFirstSize<scree_flow_def> = offsetof(scree_flow_def, outlet);
template <> inline constexpr std::size_t kFirstSize<scree_flow_state> = offsetof(scree_flow_state, outlet);
template <> inline constexpr std::size_t kFirstSize<scree_body_def> = offsetof(scree_body_def, settings);
template <> inline constexpr std::size_t kFirstSize<scree_body_state> = offsetof(scree_body_state, user_data);
template <> inline constexpr std::size_t kFirstSize<scree_joint_def> = offsetof(scree_joint_def, axis);
template <> inline constexpr std::size_t kFirstSize<scree_joint_state> = offsetof(scree_joint_state, angle);
template <> inline constexpr std::size_t kFirstSize<scree_character_def> = offsetof(scree_character_def, user_data);
template <> inline constexpr std::size_t kFirstSize<scree_character_state> = offsetof(scree_character_state, user_data);
template <> inline constexpr std::size_t kFirstSize<scree_cast_filter> = offsetof(scree_cast_filter, ignored_character);
template <> inline constexpr std::size_t kFirstSize<scree_cast_hit> = offsetof(scree_cast_hit, character);
template <> inline constexpr std::size_t kFirstSize<scree_event> = offsetof(scree_event, other_character);
template <> inline constexpr std::size_t kFirstSize<scree_canvas> = offsetof(scree_canvas, opacity);
template <> inline constexpr std::size_t kFirstSize<scree_body_picture> = offsetof(scree_body_picture, origin);
template <> inline constexpr std::size_t kFirstSize<scree_generator> = offsetof(scree_generator, warm);
template <> inline constexpr std::size_t kFirstSize<scree_stream_def> = offsetof(scree_stream_def, rollback_ticks);
// clang-format on

struct WorldSlot {
    /// A slot either owns its world, or names the stream that does.
    std::optional<World> own;
    Stream* stream = nullptr;

    // The results that calls lend to the game.
    std::vector<scree_amount> dug;
    std::vector<scree_rect> dirty;
    BodyPicture picture;
    Stencil stencil;
    std::vector<scree_vec2> points;
    std::vector<std::uint8_t> mask;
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
inline CollisionFilter fromC(scree_filter filter) {
    return {filter.category, filter.mask};
}
inline scree_filter toC(CollisionFilter filter) {
    return {filter.category, filter.mask};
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
WorldDef toWorldDef(const scree_world_def* given);
std::vector<MaterialId> toMaterials(const scree_material* first, std::size_t count,
                                    const char* name);

}  // namespace scree::c
