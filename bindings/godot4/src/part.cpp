#include "part.hpp"

#include "world_node.hpp"

namespace scree::gd {
namespace {

WorldNode* worldAbove(Variant node) {
    while ((node = node.call("get_parent")).asObject() != nullptr) {
        if (auto* world = Instance::of<WorldNode>(node)) return world;
    }
    return nullptr;
}

}  // namespace

Class& Part::addShared(Class& own) {
    return own
        .method({"get_id",
                 {},
                 Slot{.type = Type::Int},
                 "Its id for the methods of [ScreeWorld2D]. It is 0 until it has been made, which "
                 "in an endless world waits until the camera comes near.",
                 on<Part>([](Part& part, Arguments) {
                     part.ready();
                     return part.link.id;
                 })})
        .method({"is_present",
                 {},
                 Slot{.type = Type::Bool},
                 "Whether it has been made, and is neither destroyed nor unloaded by an endless "
                 "world. Otherwise its methods do nothing.",
                 on<Part>([](Part& part, Arguments) {
                     part.ready();
                     return part.present();
                 })})
        .signal("destroyed", {},
                "It no longer exists in the world. The node stays until you free it.")
        .implement({"_get_configuration_warnings",
                    {},
                    Slot{.type = Type::PackedStringArray},
                    "",
                    on<Part>([](Part& part, Arguments) {
                        Variant warnings = Variant::construct(Type::PackedStringArray);
                        if (worldAbove(part.self()) == nullptr)
                            warnings.call("append", "This node works only below a ScreeWorld2D.");
                        return warnings;
                    })});
}

Class& Part::addFilter(Class& own) {
    return own.group("Collision", "collision_")
        .setting("collision_layer", 1,
                 "Its categories among Scree's things. Terrain has the first.", Hint::PhysicsLayers)
        .setting("collision_mask", UINT32_MAX, "The categories that it meets.",
                 Hint::PhysicsLayers);
}

void Part::notify(int what) {
    if (what == godot::kDraw) {
        if (godot::inEditor() ||
            self().call("get_tree").call("is_debugging_collisions_hint").truth())
            outline();
    } else if (what == godot::kEnterTree && !godot::inEditor()) {
        world = worldAbove(self());
        if (world == nullptr)
            throw std::runtime_error(self().call("get_path").text() +
                                     " works only below a ScreeWorld2D");
        world->roster.join(*this);
    } else if (what == godot::kExitTree && world != nullptr) {
        world->roster.leave(*this);
        world = nullptr;
    }
}

void Part::changed(const std::string& name) {
    self().call("queue_redraw");
    if (world == nullptr) return;
    if (std::exchange(failed, false)) world->roster.retry();
    if (present()) apply(ready(), name);
}

void Part::remake(Handles handles) {
    const std::uint64_t made = make(handles);
    Roster::remove(handles.world, thing(), std::exchange(link.id, made));
    if (made == 0) world->roster.retry();
}

Handles Part::ready() const {
    return world != nullptr
               ? world->ready()
               : throw std::runtime_error("the node is not in the tree, below a ScreeWorld2D");
}

Transform2D Part::pose() const {
    return self().call("get_relative_transform_to_parent", world->self()).as<Transform2D>();
}

void Part::setPose(const Transform2D& pose) {
    const Variant node = self();
    const Variant parent = node.call("get_parent");
    written_ = pose;
    const Transform2D own = parent.asObject() == world->object
                                ? pose
                                : parent.call("get_relative_transform_to_parent", world->self())
                                          .as<Transform2D>()
                                          .inverse() *
                                      pose;
    if (node.call("get_transform").as<Transform2D>() != own) node.call("set_transform", own);
}

bool Part::moved() const {
    // Passing through the parents' transforms rounds a pose a little.
    const Transform2D now = pose();
    const float slack = 1e-3F + 1e-6F * now.origin.length();
    return (now.origin - written_.origin).length() > slack || (now.x - written_.x).length() > 1e-4F;
}

void Part::refuseMove() {
    if ((thing() != Thing::Body && thing() != Thing::Character) ||
        (pose().origin - written_.origin).length() < 1)
        return;
    setPose(written_);
    throw std::runtime_error(
        "it cannot be moved while it is unloaded; add its place to the world's areas first");
}

Variant Part::filter() const {
    return Variant::dictionary(
        {{"category", setting("collision_layer")}, {"mask", setting("collision_mask")}});
}

Rect Part::box() const {
    const auto [width, height] = setting("size").as<godot::Vector2i>();
    const Vector2 corner =
        pose().origin - Vector2{static_cast<float>(width), static_cast<float>(height)} * 0.5F;
    return {cellOf(corner.x + 0.5F), cellOf(corner.y + 0.5F), width, height};
}

void Part::outlineBox(godot::Rect2 box, godot::Color color) const {
    self().call("draw_rect", box, color, false);
    color.a = 0.35F;
    self().call("draw_rect", box, color);
}

}  // namespace scree::gd
