// ScreeJoint2D: a joint between two ScreeBody2D, or one and the world.
#include "part.hpp"

namespace scree::gd {
namespace {

constexpr unsigned kDriven = 1U << SCREE_HINGE | 1U << SCREE_SLIDER | 1U << SCREE_WHEEL;
constexpr unsigned kTwoEnded = 1U << SCREE_ROPE | 1U << SCREE_SPRING;
constexpr unsigned kSprung = 1U << SCREE_WHEEL | 1U << SCREE_SPRING | 1U << SCREE_DRAG;
constexpr unsigned kAxial = 1U << SCREE_SLIDER | 1U << SCREE_WHEEL;
constexpr unsigned kDragging = 1U << SCREE_DRAG;

class JointNode : public Part {
public:
    Thing thing() const override { return Thing::Joint; }

    std::uint64_t make(Handles handles) override {
        const bool toWorld = !shows("second") || !setting("second").truth();
        const std::uint64_t first = bodyOf("first");
        const std::uint64_t second = toWorld ? 0 : bodyOf("second");
        if (first == 0 || (second == 0 && !toWorld)) return 0;
        const Transform2D at = pose();
        Variant def = Variant::dictionary(
            {{"kind", setting("kind")}, {"first", first}, {"second", second}, {"at", at.origin}});
        for (const char* name : {"motor_speed", "motor_torque", "spring_frequency",
                                 "spring_damping", "friction", "tied"}) {
            if (shows(name)) def.set(name, setting(name));
        }
        for (const char* name : {"length", "breaks_above"}) {
            if (shows(name) && setting(name).truth()) def.set(name, setting(name));
        }
        if (is(kTwoEnded) && setting("from").truth())
            def.set("from", at * setting("from").as<Vector2>());
        if (is(kAxial)) def.set("axis", at.y);
        if (is(kDriven) && setting("limits_enabled").truth()) def.set("limits", limits());
        return perform("add_joint", handles, def).integer();
    }

    void push(Handles handles) override {
        if (!is(kDragging) || pose().origin == target_) return;
        target_ = pose().origin;
        check(scree_set_target(handles.world, link.id, toC(target_)));
    }

    bool pull(Handles handles) override {
        scree_joint_state state{sizeof state};
        if (scree_get_joint(handles.world, link.id, &state) != SCREE_OK) return false;
        if (is(kDragging)) return true;
        Transform2D placed = pose();
        placed.origin = toGodot(state.to);
        setPose(placed);
        return true;
    }

    void changed(const std::string& name) override {
        if (name == "kind") self().call("notify_property_list_changed");
        Part::changed(name);
    }

    bool shows(const std::string& property) const override {
        if (property.starts_with("motor_") || property.starts_with("limits_")) return is(kDriven);
        if (property.starts_with("spring_")) return is(kSprung);
        if (property == "from" || property == "length") return is(kTwoEnded);
        return (property != "second" && property != "tied") || !is(kDragging);
    }

    Variant state() { return ask(Variant::construct(Type::Dictionary), "get_joint"); }

private:
    bool is(unsigned kinds) const {
        const std::int64_t kind = setting("kind").integer();
        return kind >= 0 && kind < SCREE_JOINT_KIND_COUNT && (kinds >> kind & 1) != 0;
    }

    /// Returns 0 while the body is not present.
    std::uint64_t bodyOf(const char* name) const {
        const Part* body = setting(name).truth()
                               ? of<Part>(self().call("get_node_or_null", setting(name)))
                               : nullptr;
        if (body == nullptr || body->thing() != Thing::Body || body->world != world)
            throw std::runtime_error(std::string(name) +
                                     " must name a ScreeBody2D in the same world");
        return body->present() ? body->link.id : 0;
    }

    Variant limits() const {
        if (!setting("limits_enabled").truth()) return Variant::construct(Type::Dictionary);
        return Variant::dictionary(
            {{"lower", setting("limits_lower")}, {"upper", setting("limits_upper")}});
    }

    void apply(Handles handles, const std::string& name) override {
        if (name.starts_with("motor_"))
            perform("set_motor", handles, link.id, setting("motor_speed"), setting("motor_torque"));
        if (name.starts_with("limits_")) perform("set_limits", handles, link.id, limits());
        if (name == "length") perform("set_length", handles, link.id, setting(name));
    }

    void outline() override {
        constexpr godot::Color kColor{1, 0.8F, 0.2F};
        self().call("draw_circle", Vector2{}, 2.0, kColor, false);
        if (is(kAxial)) self().call("draw_line", Vector2{0, -10}, Vector2{0, 10}, kColor);
        if (is(kTwoEnded) && setting("from").truth())
            return void(self().call("draw_line", Vector2{}, setting("from"), kColor));
        for (const char* end : {"first", "second"}) {
            const Variant body =
                setting(end).truth() ? self().call("get_node_or_null", setting(end)) : Variant();
            if (of<Part>(body) != nullptr)
                self().call("draw_dashed_line", Vector2{},
                            self().call("to_local", body["global_position"]), kColor);
        }
    }

    Vector2 target_;
};

}  // namespace

void addJointClass() {
    Class& made = Class::add<JointNode>(
        "ScreeJoint2D", "Node2D", "A joint between two [ScreeBody2D], or one and the world.",
        "It is made where the node is, and the node then follows it. A slider or a wheel moves "
        "along the node's y axis. A drag pulls its body to the node, wherever you move that. The "
        "motor, the limits and the length may change at any time; the rest counts only when it is "
        "made.");
    const Variant nowhere = Variant::construct(Type::NodePath);
    made.setting("kind", int{SCREE_HINGE}, "One of [enum Scree.JointKind].", Hint::Enum,
                 "Hinge,Weld,Rope,Slider,Wheel,Spring,Drag")
        .setting("first", nowhere, "The body that it holds.", Hint::NodeTypes, "ScreeBody2D")
        .setting("second", nowhere, "What it holds that against. If empty, it is the world.",
                 Hint::NodeTypes, "ScreeBody2D")
        .setting("from", Vector2{},
                 "The end of a rope or a spring on [member first], from the node. Zero means that "
                 "body's centre of mass.")
        .setting("length", 0.0,
                 "Of a rope or a spring, in cells. Zero means as long as it is made.")
        .setting("breaks_above", 0.0,
                 "The force that snaps it. Zero means none. A body weighs its mass times the "
                 "world's gravity.")
        .setting("friction", 0.05,
                 "It resists motion within the joint, in proportion to the force through it.")
        .setting("tied", false, "It breaks when the terrain at its end on the world goes.")
        .group("Motor", "motor_")
        .setting("motor_speed", 0.0, "In rad/s, or for a slider in cells/s.")
        .setting("motor_torque", 0.0, "The motor's greatest torque or force. At zero it is off.")
        .group("Limits", "limits_")
        .setting("limits_enabled", false, "Whether it has limits.")
        .setting("limits_lower", 0.0,
                 "From where it was made: in a hinge radians, and otherwise cells.")
        .setting("limits_upper", 0.0, "See [member limits_lower].")
        .group("Spring", "spring_")
        .setting("spring_frequency", 4.0, "In Hz.")
        .setting("spring_damping", 0.7, "As a share of critical damping.");
    Part::addShared(made).method(
        {"get_state",
         {},
         Slot{.type = Type::Dictionary},
         "As [method ScreeWorld2D.get_joint] gives it.",
         on<JointNode>([](JointNode& own, Arguments) { return own.state(); })});
}

}  // namespace scree::gd
