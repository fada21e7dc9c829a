// The calls of scree.h for characters.
#include "capi/handles.hpp"

using namespace scree;
using namespace scree::c;

namespace {

scree_character_state describeCharacter(const CharacterState& state) {
    return {sizeof(scree_character_state),
            number(state.id),
            toC(state.position),
            toC(state.box),
            toC(state.velocity),
            state.onGround,
            state.wallLeft,
            state.wallRight,
            state.ceiling,
            state.crushed,
            state.ground,
            number(state.groundBody),
            state.liquid,
            state.depth,
            state.userData};
}

scree_touching describeTouching(const Touching& touching) {
    return {sizeof(scree_touching), touching.material, touching.cells, touching.depth,
            touching.temperature};
}

CharacterDef toCharacterDef(const scree_character_def* def) {
    const scree_character_def given = readGrown(def, "def");
    return {fromC(given.position),
            given.width,
            given.height,
            twins<std::uint8_t>(array(given.mask, given.mask_count, "mask")),
            given.density,
            given.step_height,
            given.acceleration,
            given.air_acceleration,
            given.strength,
            given.has_filter ? fromC(given.filter) : CollisionFilter{},
            given.user_data,
            given.solid,
            given.flies};
}

/// The result points to `mask`, in place of the def's own.
scree_character_def describeCharacterDef(const CharacterDef& own,
                                         std::span<const std::uint8_t> mask) {
    return {sizeof(scree_character_def),
            toC(own.position),
            own.width,
            own.height,
            mask.size(),
            mask.data(),
            own.density,
            own.stepHeight,
            own.acceleration,
            own.airAcceleration,
            own.strength,
            own.userData,
            true,
            toC(own.filter),
            own.solid,
            own.flies};
}

}  // namespace

scree_status scree_default_character(scree_character_def* def) {
    return call([&] { writeGrown(def, "def", describeCharacterDef({}, {})); });
}

scree_status scree_add_character(scree_world world, const scree_character_def* def,
                                 scree_character* out) {
    return handOut(
        out, [&] { return number(valueOf(worldOf(world).addCharacter(toCharacterDef(def)))); });
}

scree_status scree_configure_character(scree_world world, scree_character character,
                                       const scree_character_def* def) {
    return call(
        [&] { succeed(worldOf(world).configure(CharacterId{character}, toCharacterDef(def))); });
}

scree_status scree_get_character_def(scree_world world, scree_character character,
                                     scree_character_def* out) {
    return call([&] {
        const CharacterDef own = valueOf(worldOf(world).characterDef(CharacterId{character}));
        writeGrown(out, "out", describeCharacterDef(own, worlds()[world].mask = own.mask));
    });
}

scree_status scree_remove_character(scree_world world, scree_character character) {
    return call([&] { succeed(worldOf(world).removeCharacter(CharacterId{character})); });
}

scree_status scree_steer(scree_world world, scree_character character, scree_vec2 velocity,
                         double jump) {
    return call([&] {
        succeed(worldOf(world).steer(CharacterId{character}, {fromC(velocity), jump}));
    });
}

scree_status scree_set_character_velocity(scree_world world, scree_character character,
                                          scree_vec2 velocity) {
    return call(
        [&] { succeed(worldOf(world).setVelocity(CharacterId{character}, fromC(velocity))); });
}

scree_status scree_teleport(scree_world world, scree_character character, scree_vec2 position) {
    return call([&] { succeed(worldOf(world).teleport(CharacterId{character}, fromC(position))); });
}

scree_status scree_get_character(scree_world world, scree_character character,
                                 scree_character_state* out) {
    return call([&] {
        writeGrown(out, "out",
                   describeCharacter(valueOf(worldOf(world).character(CharacterId{character}))));
    });
}

scree_status scree_list_characters(scree_world world, scree_character_state* out, size_t capacity,
                                   size_t* count) {
    return call(
        [&] { list(worldOf(world).characters(), out, capacity, count, describeCharacter); });
}

scree_status scree_list_touching(scree_world world, scree_character character, scree_touching* out,
                                 size_t capacity, size_t* count) {
    return call([&] {
        list(valueOf(worldOf(world).touching(CharacterId{character})), out, capacity, count,
             describeTouching);
    });
}
