// ScreeBody2D: a rigid body made from a sprite.
#include <numbers>

#include "material.hpp"
#include "part.hpp"
#include "shapes.hpp"

namespace scree::gd {
namespace {

constexpr int kWidestSprite = 1024;  ///< In cells.

/// The pixels that a Sprite2D shows, with four bytes to each.
Variant frameOf(const Variant& sprite) {
    const Variant image = sprite["texture"].call("get_image");
    if (image.asObject() == nullptr) throw std::runtime_error("its texture has no pixels to read");
    const Variant whole = plainCopyOf(image);
    const auto size = whole.call("get_size").as<godot::Vector2i>();
    const auto region = sprite["region_enabled"].truth() ? sprite["region_rect"].as<godot::Rect2i>()
                                                         : godot::Rect2i{0, 0, size.x, size.y};
    const auto width = static_cast<int>(region.width / sprite["hframes"].integer());
    const auto height = static_cast<int>(region.height / sprite["vframes"].integer());
    if (width < 1 || height < 1) throw std::runtime_error("its frame is empty");
    const auto [column, row] = sprite["frame_coords"].as<godot::Vector2i>();
    return whole.call("get_region", godot::Rect2i{region.x + column * width,
                                                  region.y + row * height, width, height});
}

class BodyNode : public Part {
public:
    static void addClass();

    Thing thing() const override { return Thing::Body; }

    std::uint64_t make(Handles handles) override {
        // A script may give it a texture or a size later.
        const Transform2D placed = pose();
        if (self()["texture"].asObject() == nullptr || placed.determinant() == 0) return 0;
        const Transform2D turn = turnOf(placed);
        const Transform2D scale = turn.inverse() * placed;
        const Variant sprite = self();
        const Variant image = frameOf(sprite);
        const Rect scaled = cellsUnder(scale, sprite.call("get_rect").as<godot::Rect2>());
        const Rect rect{scaled.x, scaled.y, std::max(scaled.width - 1, 1),
                        std::max(scaled.height - 1, 1)};
        if (std::max(rect.width, rect.height) > kWidestSprite)
            throw std::runtime_error("it is over " + std::to_string(kWidestSprite) +
                                     " cells wide or high");
        image.call("resize", rect.width, rect.height, 0);
        if (sprite["flip_h"].truth()) image.call("flip_x");
        if (sprite["flip_v"].truth() != (scale.y.y < 0)) image.call("flip_y");

        // Scree turns a body about its centre of mass, and Godot a node about its origin.
        const Vector2 centre = centreOf(image, rect);
        const Vector2 shift = turn * centre - centre;
        const godot::Vector2i corner{rect.x + cellOf(shift.x + 0.5F),
                                     rect.y + cellOf(shift.y + 0.5F)};
        Variant shape = stencilOf(image, corner, setting("made_of"));
        if (!setting("keep_colors").truth()) shape.call("erase", "art");
        const Variant def = Variant::dictionary({{"angle", angleOf(placed)},
                                                 {"velocity", setting("linear_velocity")},
                                                 {"spin", setting("angular_velocity")},
                                                 {"kinematic", setting("kinematic")},
                                                 {"settings", bodySettings()}});
        scree_body_state state{sizeof state};
        check(scree_get_body(handles.world, perform("add_body", handles, shape, def).integer(),
                             &state));
        link.offset = turn.inverse().turn(placed.origin - toGodot(state.origin));
        return state.id;
    }

    void push(Handles handles) override {
        const bool wasLed = std::exchange(led_, false);
        if (!moved()) {
            if (wasLed) check(scree_set_body_velocity(handles.world, link.id, {}, 0));
            return;
        }
        const Transform2D wanted = turnOf(pose());
        const Vector2 centre = wanted * (frame().inverse() * toGodot(state_.position));
        led_ = state_.kinematic;
        if (!led_) {
            check(scree_teleport_body(handles.world, link.id, toC(centre), angleOf(wanted)));
            check(scree_get_body(handles.world, link.id, &state_));
            return acceptMove();
        }
        const Vector2 velocity = (centre - toGodot(state_.position)) * SCREE_TICKS_PER_SECOND;
        const double turn = std::remainder(angleOf(wanted) - state_.angle, 2 * std::numbers::pi);
        check(scree_set_body_velocity(handles.world, link.id, toC(velocity),
                                      turn * SCREE_TICKS_PER_SECOND));
    }

    bool pull(Handles handles) override {
        if (scree_get_body(handles.world, link.id, &state_) != SCREE_OK) return false;
        settings["linear_velocity"] = toGodot(state_.velocity);
        settings["angular_velocity"] = state_.spin;
        const Transform2D old = pose();
        setPose(frame() *
                Transform2D{{old.x.length(), 0}, {0, old.determinant() / old.x.length()}, {}});
        return true;
    }

    void conceal() override {
        Variant::singleton("RenderingServer")
            .call("canvas_item_set_self_modulate", self().call("get_canvas_item"),
                  godot::Color{0, 0, 0, 0});
    }

private:
    static Transform2D turnOf(const Transform2D& pose) {
        const Vector2 axis = pose.x * (1 / pose.x.length());
        return {axis, {-axis.y, axis.x}, pose.origin};
    }
    static double angleOf(const Transform2D& pose) { return std::atan2(pose.x.y, pose.x.x); }

    static Vector2 centreOf(const Variant& image, Rect rect) {
        const scree_color* pixels = pixelsOf(image);
        scree_vec2 sum{};
        double count = 0;
        forEachPoint(rect, [&](Point cell) {
            if (!isMatter(pixels[indexIn(rect, cell)])) return;
            sum = {sum.x + cell.x + 0.5, sum.y + cell.y + 0.5};
            ++count;
        });
        if (count == 0)
            throw std::runtime_error("its texture has no pixel that is at least half opaque");
        return toGodot(scree_vec2{sum.x / count, sum.y / count});
    }

    /// The node's pose, without its scale.
    Transform2D frame() const {
        const Transform2D body = turnOf({toGodot(state_.axis), {}, toGodot(state_.origin)});
        return {body.x, body.y, body * link.offset};
    }

    Variant bodySettings() const {
        Variant all = Variant::dictionary({{"filter", filter()}});
        for (const char* name : {"gravity_scale", "damping", "spin_damping", "fixed_rotation"})
            all.set(name, setting(name));
        return all;
    }

    void apply(Handles handles, const std::string& name) override {
        if (name.ends_with("_velocity")) {
            perform("set_body_velocity", handles, link.id, setting("linear_velocity"),
                    setting("angular_velocity"));
        } else if (name == "kinematic") {
            perform("set_kinematic", handles, link.id, setting(name));
        } else {
            perform("configure_body", handles, link.id,
                    perform("get_body_settings", handles, link.id)
                        .call("merged", bodySettings(), true));
        }
    }

    scree_body_state state_{sizeof state_};
    bool led_ = false;  ///< It has a velocity only so that it follows the node.
};

void BodyNode::addClass() {
    Class& made = Class::add<BodyNode>(
        "ScreeBody2D", "Sprite2D", "A rigid body that is made of a sprite's pixels.",
        "Below a [ScreeWorld2D], each pixel that is at least half opaque becomes a cell of a body, "
        "which floats, burns and splits. The world then draws it, and the node follows it, or its "
        "largest piece. Moving the node teleports the body, or leads a [member kinematic] one. "
        "Freeing the node removes it.\nThe body keeps the pixels and the scale that the sprite had "
        "when it was made, so a later texture, scale, [member CanvasItem.modulate] or hiding "
        "changes nothing.");
    made.setting("made_of", "wood", "A solid material. It counts only when the body is made.",
                 Hint::Suggestions, builtinMaterialNames())
        .setting("keep_colors", true,
                 "Whether it has the sprite's colours, or else the material's. It counts only when "
                 "the body is made.")
        .setting("kinematic", false,
                 "It keeps its velocity, or follows the node, whatever it meets.")
        .setting("linear_velocity", Vector2{}, "In cells/s.")
        .setting("angular_velocity", 0.0, "In rad/s, clockwise.")
        .setting("gravity_scale", 1.0, "The share of the world's gravity that it feels.")
        .setting("damping", 0.0, "The rate at which it loses its speed, in 1/s.")
        .setting("spin_damping", 0.0, "The rate at which it loses its spin, in 1/s.")
        .setting("fixed_rotation", false, "It never turns.");
    const Slot vector{"amount", Type::Vector2};
    const Slot at{"at", Type::Nil, Variant()};
    const auto forward = [](const char* call) {
        return on<BodyNode>([call](BodyNode& own, Arguments given) {
            return own.ask(false, call, given[0], given[1]);
        });
    };
    addShared(addFilter(made))
        .method({"apply_impulse",
                 {vector, at},
                 Slot{.type = Type::Bool},
                 "In mass times cells/s, at a point of the world or else at the centre of mass.",
                 forward("apply_impulse")})
        .method({"apply_force",
                 {vector, at},
                 Slot{.type = Type::Bool},
                 "Like [method apply_impulse], for a force that acts for one tick.",
                 forward("apply_force")})
        .method({"get_state",
                 {},
                 Slot{.type = Type::Dictionary},
                 "As [method ScreeWorld2D.get_body] gives it.",
                 on<BodyNode>([](BodyNode& own, Arguments) {
                     return own.ask(Variant::construct(Type::Dictionary), "get_body");
                 })})
        .signal("hit", {{"event", Type::Dictionary}},
                "It took part in a [signal ScreeWorld2D.impact].");
}

}  // namespace

void addBodyClass() {
    BodyNode::addClass();
}

}  // namespace scree::gd
