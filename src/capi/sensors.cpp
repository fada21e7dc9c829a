// The calls of scree.h for overlaps and sensors.
#include "capi/handles.hpp"

using namespace scree;
using namespace scree::c;

namespace {

CollisionFilter filterOrAll(const scree_filter* filter) {
    return filter != nullptr ? fromC(*filter) : kMeetsAll;
}

scree_overlap describeOverlap(Overlap overlap) {
    return {number(overlap.body), number(overlap.character)};
}

scree_sensor_state describeSensor(const SensorState& sensor) {
    return {sizeof(scree_sensor_state), number(sensor.id), toC(sensor.box), sensor.userData};
}

}  // namespace

scree_status scree_list_overlaps(scree_world world, const scree_shape* shape,
                                 const scree_filter* filter, scree_overlap* out, size_t capacity,
                                 size_t* count) {
    return call([&] {
        list(valueOf(worldOf(world).overlaps(toShape(shape), filterOrAll(filter))), out, capacity,
             count, describeOverlap);
    });
}

scree_status scree_add_sensor(scree_world world, const scree_shape* shape,
                              const scree_filter* filter, uint64_t user_data, scree_sensor* out) {
    return handOut(out, [&] {
        return number(
            valueOf(worldOf(world).addSensor({toShape(shape), filterOrAll(filter), user_data})));
    });
}

scree_status scree_remove_sensor(scree_world world, scree_sensor sensor) {
    return call([&] { succeed(worldOf(world).removeSensor(SensorId{sensor})); });
}

scree_status scree_list_sensors(scree_world world, scree_sensor_state* out, size_t capacity,
                                size_t* count) {
    return call([&] { list(worldOf(world).sensors(), out, capacity, count, describeSensor); });
}

scree_status scree_list_inside(scree_world world, scree_sensor sensor, scree_overlap* out,
                               size_t capacity, size_t* count) {
    return call([&] {
        list(valueOf(worldOf(world).sensor(SensorId{sensor})).inside, out, capacity, count,
             describeOverlap);
    });
}
