#include "ground.hpp"

#include <scree/characters.hpp>

namespace scree::gd {
namespace {

constexpr int kGroundShift = 5;
constexpr int kGroundMargin = 8;       ///< Cells that are kept round a body at rest.
constexpr float kLookAhead = 0.05F;    ///< Seconds of its motion.
constexpr int kWidestGround = 2048;    ///< Cells round one body.
constexpr std::uint64_t kLinger = 30;  ///< Updates for which a tile outlasts its need.

/// The cells that a body's shapes cover, or soon may.
Rect cellsNear(const Variant& body, bool rigid, const Transform2D& toCells) {
    const Transform2D own = toCells * body.call("get_global_transform").as<Transform2D>();
    Rect cells;
    const Variant owners = body.call("get_shape_owners");
    for (const std::int32_t owner : owners.packed<std::int32_t>()) {
        const Transform2D placed =
            own * body.call("shape_owner_get_transform", owner).as<Transform2D>();
        for (std::int64_t left = body.call("shape_owner_get_shape_count", owner).integer();
             left > 0; --left)
            cells =
                unite(cells, cellsUnder(placed, body.call("shape_owner_get_shape", owner, left - 1)
                                                    .call("get_rect")
                                                    .as<godot::Rect2>()));
    }
    if (area(cells) == 0) return {};
    const Vector2 velocity =
        toCells.turn(body.call(rigid ? "get_linear_velocity" : "get_velocity").as<Vector2>());
    const Rect near = grow(cells, kGroundMargin + cellOf(velocity.length() * kLookAhead));
    return intersect(near, grow({cells.x + cells.width / 2, cells.y + cells.height / 2, 0, 0},
                                kWidestGround / 2));
}

}  // namespace

Ground::~Ground() {
    godot::guarded("Scree", [&] { clear(); });
}

void Ground::consider(const Variant& node) {
    if (node.call("is_class", "CharacterBody2D").truth() ||
        node.call("is_class", "RigidBody2D").truth())
        watched_.insert(godot::api.object_get_instance_id(node.asObject()));
}

void Ground::clear() {
    for (auto& [position, tile] : tiles_) release(tile);
    tiles_.clear();
}

void Ground::update(scree_world world, Rect bounds, const Variant& owner, std::uint32_t layer) {
    if (watched_.empty() && tiles_.empty()) return;
    const auto toGlobal = owner.call("get_global_transform").as<Transform2D>();
    if (toGlobal != toGlobal_ || layer != layer_) clear();
    toGlobal_ = toGlobal;
    layer_ = layer;
    bounds_ = bounds;
    if (toGlobal.determinant() == 0) return;
    ++updates_;
    const Variant space = owner.call("get_world_2d");
    std::erase_if(watched_, [](GDObjectInstanceID id) {
        const Variant body = Variant::withId(id);
        return body.type() == Type::Nil || !body.call("is_inside_tree").truth();
    });
    for (const GDObjectInstanceID id : watched_) {
        const Variant body = Variant::withId(id);
        if ((body.call("get_collision_mask").integer() & layer) == 0 ||
            body.call("get_world_2d") != space)
            continue;
        const bool rigid = body.call("is_class", "RigidBody2D").truth();
        bool changed = false;
        forEachPoint(
            tilesUnder(intersect(cellsNear(body, rigid, toGlobal.inverse()), bounds), kGroundShift),
            [&](Point position) {
                Tile& tile = tiles_[position];
                if (std::exchange(tile.wanted, updates_) != updates_)
                    refresh(world, owner, position, tile);
                changed |= tile.changed == updates_;
            });
        if (rigid && changed) body.call("set_sleeping", false);
    }
    for (auto each = tiles_.begin(); each != tiles_.end();) {
        const bool needless = each->second.wanted + kLinger < updates_;
        if (needless) release(each->second);
        each = needless ? tiles_.erase(each) : std::next(each);
    }
}

void Ground::refresh(scree_world world, const Variant& owner, Point position, Tile& tile) {
    // The world's edges are left out, so that a body can come and go.
    const Rect cells =
        intersect(cellsOfTiles({position.x, position.y, 1, 1}, kGroundShift), bounds_);
    const Rect read = grow(cells, kCrustDepth + 2);
    obstacles_.resize(cellCount(read));
    check(scree_read_obstacles(world, toC(read), obstacles_.data(), obstacles_.size()));
    if (obstacles_ == tile.obstacles) return;
    tile.obstacles = obstacles_;
    listInto(polygons_,
             [&](auto... list) { return scree_obstacle_polygons(world, toC(cells), list...); });
    std::vector<Vector2> corners;
    for (const scree_polygon& polygon : polygons_) {
        // Godot's physics takes no scaled shapes, so the points are placed instead.
        for (const scree_vec2 point : std::span(polygon.points, polygon.points_count))
            corners.push_back(toGlobal_ * toGodot(point));
    }
    if (corners == tile.corners) return;
    tile.corners = std::move(corners);
    tile.changed = updates_;
    release(tile);
    if (polygons_.empty()) return;

    constexpr int kStatic = 0;
    const Variant body = tile.rids.emplace_back(server_.call("body_create"));
    server_.call("body_set_mode", body, kStatic);
    server_.call("body_set_collision_layer", body, layer_);
    server_.call("body_set_collision_mask", body, 0);
    server_.call("body_attach_object_instance_id", body, owner.call("get_instance_id"));
    const Vector2* next = tile.corners.data();
    for (int index = 0; const scree_polygon& polygon : polygons_) {
        const Variant points = Variant::sized(Type::PackedVector2Array, polygon.points_count);
        const std::span<Vector2> placed = points.packed<Vector2>();
        std::copy_n(std::exchange(next, next + placed.size()), placed.size(), placed.begin());
        if (toGlobal_.determinant() < 0) std::ranges::reverse(placed);
        const Variant& shape = tile.rids.emplace_back(server_.call("convex_polygon_shape_create"));
        server_.call("shape_set_data", shape, points);
        server_.call("body_add_shape", body, shape);
        if (polygon.platform)
            server_.call("body_set_shape_as_one_way_collision", body, index, true,
                         double{toGlobal_.y.length()});
        ++index;
    }
    server_.call("body_set_space", body, owner.call("get_world_2d").call("get_space"));
}

void Ground::release(Tile& tile) {
    for (const Variant& rid : tile.rids) server_.call("free_rid", rid);
    tile.rids.clear();
}

}  // namespace scree::gd
