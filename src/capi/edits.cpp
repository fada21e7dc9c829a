// The calls of scree.h that change cells.
#include "capi/handles.hpp"

using namespace scree;
using namespace scree::c;

namespace {

void tellCount(Result<std::uint64_t> result, std::uint64_t* out) {
    const std::uint64_t count = valueOf(std::move(result));
    if (out != nullptr) *out = count;
}

}  // namespace

scree_status scree_default_dig(scree_dig_def* def) {
    return call([&] { sized(def, "def") = {sizeof *def, DigDef{}.power}; });
}

scree_status scree_default_flow(scree_flow_def* def) {
    return call([&] { writeGrown(def, "def", {.rate = FlowDef{}.rate}); });
}

scree_status scree_default_explosion(scree_explosion_def* def) {
    return call([&] {
        const ExplosionDef own;
        sized(def, "def") = {sizeof *def,     {},        own.radius, own.power,
                             own.temperature, own.flame, own.debris};
    });
}

scree_status scree_place(scree_world world, const scree_shape* shape, const scree_place_def* def) {
    std::uint64_t changed = 0;
    return scree_place_counted(world, shape, def, &changed);
}

scree_status scree_place_counted(scree_world world, const scree_shape* shape,
                                 const scree_place_def* def, uint64_t* changed) {
    return handOut(changed, [&] {
        const scree_place_def& given = sized(def, "def");
        const Placed placed = worldOf(world).place(
            {toShape(shape), given.material, when(given.has_temperature, given.temperature),
             given.tick, toMaterials(given.over, given.over_count, "over")});
        succeed(placed);
        return placed.cells;
    });
}

scree_status scree_dig(scree_world world, const scree_shape* shape, const scree_dig_def* def,
                       const scree_amount** taken, size_t* count) {
    return call([&] {
        const scree_dig_def& given = sized(def, "def");
        need(taken, "taken");
        need(count, "count");
        const std::vector<Amount> amounts = valueOf(worldOf(world).dig(
            {toShape(shape), given.power, toMaterials(given.only, given.only_count, "only")}));
        std::vector<scree_amount>& dug = worlds()[world].dug;
        dug.clear();
        for (const Amount amount : amounts) dug.push_back(toC(amount));
        *taken = dug.data();
        *count = dug.size();
    });
}

scree_status scree_add_heat(scree_world world, const scree_shape* shape, double degrees) {
    return call([&] { succeed(worldOf(world).addHeat(toShape(shape), degrees)); });
}

scree_status scree_stain(scree_world world, const scree_shape* shape, scree_color color,
                         const scree_material* only, size_t only_count, uint64_t* changed) {
    return call([&] {
        tellCount(worldOf(world).stain({toShape(shape), std::bit_cast<Color>(color),
                                        toMaterials(only, only_count, "only")}),
                  changed);
    });
}

scree_status scree_push(scree_world world, const scree_shape* shape, scree_vec2 velocity,
                        const scree_material* only, size_t only_count, uint64_t* changed) {
    return call([&] {
        tellCount(worldOf(world).push(
                      {toShape(shape), fromC(velocity), toMaterials(only, only_count, "only")}),
                  changed);
    });
}

scree_status scree_convert(scree_world world, const scree_shape* shape, scree_material from,
                           scree_material into, uint64_t* changed) {
    return call([&] { tellCount(worldOf(world).convert(toShape(shape), from, into), changed); });
}

scree_status scree_add_particle(scree_world world, const scree_particle_def* def) {
    return call([&] {
        const scree_particle_def& given = sized(def, "def");
        succeed(worldOf(world).addParticle({given.material, fromC(given.position),
                                            fromC(given.velocity),
                                            when(given.has_temperature, given.temperature)}));
    });
}

scree_status scree_add_flow(scree_world world, const scree_flow_def* def, scree_flow* out) {
    return call([&] {
        const scree_flow_def given = readGrown(def, "def");
        scree_flow& made = need(out, "out");
        const FlowDef flow{fromC(given.rect), given.material, given.rate,
                           when(given.has_total, given.total), given.tick};
        World& own = worldOf(world);
        if (const Rect outlet = fromC(given.outlet); outlet != Rect{}) {
            made = number(valueOf(own.addPump(flow, outlet)));
        } else {
            made = number(valueOf(given.drains ? own.addDrain(flow) : own.addSource(flow)));
        }
    });
}

scree_status scree_remove_flow(scree_world world, scree_flow flow) {
    return call([&] { succeed(worldOf(world).removeFlow(FlowId{flow})); });
}

scree_status scree_move_flow(scree_world world, scree_flow flow, scree_rect rect) {
    return call([&] { succeed(worldOf(world).moveFlow(FlowId{flow}, fromC(rect))); });
}

scree_status scree_list_flows(scree_world world, scree_flow_state* out, size_t capacity,
                              size_t* count) {
    return call([&] {
        list(worldOf(world).flows(), out, capacity, count, [](const FlowState& flow) {
            const FlowDef& def = flow.def;
            return scree_flow_state{sizeof(scree_flow_state),
                                    flow.drains,
                                    number(flow.id),
                                    toC(def.rect),
                                    def.material,
                                    def.rate,
                                    def.total.has_value(),
                                    def.total.value_or(0),
                                    toC(flow.outlet.value_or(Rect{}))};
        });
    });
}

scree_status scree_explode(scree_world world, const scree_explosion_def* def) {
    return call([&] {
        const scree_explosion_def& given = sized(def, "def");
        succeed(worldOf(world).explode({fromC(given.at), given.radius, given.power,
                                        given.temperature, given.flame, given.debris, given.tick}));
    });
}
