// Keeps collision shapes for Godot's own physics round each of its moving bodies.
#pragma once

#include <set>

#include "common.hpp"

namespace scree::gd {

class Ground {
public:
    Ground() = default;
    Ground(const Ground&) = delete;
    Ground& operator=(const Ground&) = delete;
    ~Ground();

    /// Watches a node for as long as it is in the tree, if it is a CharacterBody2D or a
    /// RigidBody2D.
    void consider(const Variant& node);
    /// `owner` is the world's node, and `layer` the shapes' collision layers.
    void update(scree_world world, Rect bounds, const Variant& owner, std::uint32_t layer);
    void clear();

private:
    struct Tile {
        std::vector<std::uint8_t> obstacles;
        std::vector<Vector2> corners;
        std::vector<Variant> rids;  ///< A static body, and then its shapes.
        std::uint64_t wanted = 0;   ///< The last update that needed it.
        std::uint64_t changed = 0;
    };

    void refresh(scree_world world, const Variant& owner, Point position, Tile& tile);
    void release(Tile& tile);

    Variant server_ = Variant::singleton("PhysicsServer2D");
    std::set<GDObjectInstanceID> watched_;
    std::map<Point, Tile, TopDown> tiles_;
    std::vector<std::uint8_t> obstacles_;
    std::vector<scree_polygon> polygons_;
    Rect bounds_;
    Transform2D toGlobal_;
    std::uint32_t layer_ = 0;
    std::uint64_t updates_ = 0;
};

}  // namespace scree::gd
