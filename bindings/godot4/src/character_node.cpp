// ScreeCharacter2D: a character that walks, wades and swims through cells.
#include "part.hpp"

namespace scree::gd {
namespace {

class CharacterNode : public Part {
public:
    static void addClass();

    Thing thing() const override { return Thing::Character; }
    std::uint64_t make(Handles handles) override {
        return perform("add_character", handles, def()).integer();
    }

    void push(Handles handles) override {
        // Only its position counts, so a game may turn or flip the node.
        if (!moved()) return;
        if ((pose().origin - toGodot(state_.position)).length() > 0.05F)
            check(scree_teleport(handles.world, link.id, state_.position = toC(pose().origin)));
        acceptMove();
    }

    bool pull(Handles handles) override {
        if (scree_get_character(handles.world, link.id, &state_) != SCREE_OK) return false;
        Transform2D placed = pose();
        placed.origin = toGodot(state_.position);
        setPose(placed);
        return true;
    }

private:
    Variant def() const {
        const auto [width, height] = setting("size").as<godot::Vector2i>();
        Variant all = Variant::dictionary({{"position", pose().origin},
                                           {"width", width},
                                           {"height", height},
                                           {"filter", filter()}});
        for (const char* name : {"density", "step_height", "acceleration", "air_acceleration",
                                 "strength", "solid", "flies"})
            all.set(name, setting(name));
        return all;
    }

    void apply(Handles handles, const std::string& /*name*/) override {
        perform("configure_character", handles, link.id, def());
    }

    void outline() override {
        const auto size = setting("size").as<Vector2>();
        outlineBox({{-size.x / 2, -size.y}, size}, {0.3F, 0.9F, 0.5F});
    }

    scree_character_state state_{sizeof state_};
};

void CharacterNode::addClass() {
    Class& made = Class::add<CharacterNode>(
        "ScreeCharacter2D", "Node2D", "A character that walks, wades and swims through cells.",
        "Put it below a [ScreeWorld2D], give it a sprite as a child, and call [method steer]. Its "
        "position is that of its feet, and setting that teleports it. Freeing the node removes "
        "it.");
    scree_character_def usual{sizeof usual};
    check(scree_default_character(&usual));
    made.setting("size", godot::Vector2i{usual.width, usual.height}, "Its box, in cells.")
        .setting("density", usual.density, "In kg/m³. It floats in denser liquids.")
        .setting("step_height", usual.step_height,
                 "The tallest step that it walks up or down, in cells.")
        .setting("acceleration", usual.acceleration, "On the ground, in cells/s².")
        .setting("air_acceleration", usual.air_acceleration, "In cells/s².")
        .setting("strength", usual.strength,
                 "How hard it pushes bodies, in multiples of its weight.")
        .setting("solid", false, "Solid characters block each other, and prop up light bodies.")
        .setting("flies", false, "It ignores gravity, and is steered along both axes.");
    const auto state = [](CharacterNode& own, Arguments) {
        return own.ask(Variant::construct(Type::Dictionary), "get_character");
    };
    addShared(addFilter(made))
        .method({"steer",
                 {{"velocity", Type::Vector2}, {"jump", Type::Float, 0.0}},
                 Slot{.type = Type::Bool},
                 "Sets the velocity that it keeps trying to reach, in cells/s. Its y counts only "
                 "in liquid or in flight. [param jump] is the speed with which it leaves the "
                 "ground in the next tick, if it can.",
                 on<CharacterNode>([](CharacterNode& own, Arguments given) {
                     return own.ask(false, "steer", given[0], given[1]);
                 })})
        .method({"set_velocity",
                 {{"velocity", Type::Vector2}},
                 Slot{.type = Type::Bool},
                 "Overrides its velocity, as for knockback, a dash or a jet pack.",
                 on<CharacterNode>([](CharacterNode& own, Arguments given) {
                     return own.ask(false, "set_character_velocity", given[0]);
                 })})
        .method({"get_velocity",
                 {},
                 Slot{.type = Type::Vector2},
                 "In cells/s.",
                 on<CharacterNode>([=](CharacterNode& own, Arguments none) {
                     return state(own, none).call("get", "velocity", Vector2{});
                 })})
        .method({"is_on_ground",
                 {},
                 Slot{.type = Type::Bool},
                 "Whether it stands on something.",
                 on<CharacterNode>([=](CharacterNode& own, Arguments none) {
                     return state(own, none)["on_ground"].truth();
                 })})
        .method({"get_state",
                 {},
                 Slot{.type = Type::Dictionary},
                 "As [method ScreeWorld2D.get_character] gives it.",
                 on<CharacterNode>(state)})
        .method({"list_touching",
                 {},
                 Slot{.type = Type::Array},
                 "As [method ScreeWorld2D.list_touching] gives it.",
                 on<CharacterNode>([](CharacterNode& own, Arguments) {
                     return own.ask(Variant::construct(Type::Array), "list_touching");
                 })});
}

}  // namespace

void addCharacterClass() {
    CharacterNode::addClass();
}

}  // namespace scree::gd
