// The calls of scree.h that ask, listen and draw.
#include "capi/handles.hpp"

using namespace scree;
using namespace scree::c;

namespace {

static_assert(EventKind{SCREE_CREAK} == EventKind::Creak);
static_assert(sizeof(scree_color) == sizeof(Color) && alignof(scree_color) == alignof(Color));

CastFilter toFilter(const scree_cast_filter* filter) {
    if (filter == nullptr) return {};
    const scree_cast_filter given = readGrown(filter, "filter");
    return {given.terrain,
            given.bodies,
            given.powders,
            given.liquids,
            given.gases,
            toMaterials(given.only, given.only_count, "only"),
            BodyId{given.ignored},
            given.characters,
            CharacterId{given.ignored_character},
            given.passable,
            given.has_filter ? fromC(given.filter) : kMeetsAll};
}

scree_cast_hit describeHit(const std::optional<CastHit>& hit) {
    if (!hit) return {sizeof(scree_cast_hit)};
    return {sizeof(scree_cast_hit),
            true,
            hit->share,
            toC(hit->point),
            toC(hit->normal),
            {hit->cell.x, hit->cell.y},
            hit->material,
            number(hit->body),
            number(hit->character)};
}

scree_event describeEvent(const Event& event) {
    return {sizeof(scree_event),
            static_cast<std::int32_t>(event.kind),
            toC(event.at),
            event.size,
            event.speed,
            event.material,
            event.otherMaterial,
            number(event.body),
            number(event.otherBody),
            number(event.joint),
            number(event.character),
            number(event.otherCharacter),
            number(event.sensor)};
}

scree_particle_state describeParticle(const ParticleState& particle) {
    return {sizeof(scree_particle_state),
            particle.material,
            toC(particle.position),
            toC(particle.velocity),
            std::bit_cast<scree_color>(particle.color),
            particle.glow};
}

/// The engine would refuse a short buffer too, but the C API has a status of its own for that.
template <class T>
std::span<T> bufferFor(scree_rect rect, T* out, std::size_t capacity, std::size_t stride = 0) {
    const std::span<T> buffer = array(out, capacity, "the buffer");
    if (rect.width <= 0 || rect.height <= 0 || stride > UINT32_MAX) return buffer;
    const auto width = static_cast<std::size_t>(rect.width);
    needRoom((rect.height - 1) * std::max(stride, width) + width, capacity);
    return buffer;
}

std::vector<Amount> countAll(const World& world) {
    std::vector<Amount> amounts;
    const std::vector<std::uint64_t> counts = world.counts();
    for (std::size_t id = 1; id < counts.size(); ++id) {
        if (counts[id] > 0) amounts.push_back({static_cast<MaterialId>(id), counts[id]});
    }
    return amounts;
}

}  // namespace

scree_status scree_default_cast_filter(scree_cast_filter* filter) {
    return call([&] {
        const CastFilter own;
        writeGrown(filter, "filter",
                   {sizeof *filter, own.terrain, own.bodies, own.powders, own.liquids, own.gases});
    });
}

scree_status scree_cast_ray(scree_world world, scree_vec2 from, scree_vec2 to,
                            const scree_cast_filter* filter, scree_cast_hit* out) {
    return call([&] {
        writeGrown(
            out, "out",
            describeHit(valueOf(worldOf(world).castRay(fromC(from), fromC(to), toFilter(filter)))));
    });
}

scree_status scree_cast_box(scree_world world, scree_vec2 sides, scree_vec2 from, scree_vec2 to,
                            const scree_cast_filter* filter, scree_cast_hit* out) {
    return call([&] {
        writeGrown(out, "out",
                   describeHit(valueOf(worldOf(world).castBox(fromC(sides), fromC(from), fromC(to),
                                                              toFilter(filter)))));
    });
}

scree_status scree_body_at(scree_world world, scree_point cell, scree_body* out) {
    return call(
        [&] { need(out, "out") = number(worldOf(world).bodyAt(fromC(cell)).value_or(BodyId{})); });
}

scree_status scree_read_materials(scree_world world, scree_rect rect, scree_material* out,
                                  size_t capacity) {
    return call([&] {
        succeed(worldOf(world).readMaterials(fromC(rect), bufferFor(rect, out, capacity)));
    });
}

scree_status scree_read_obstacles(scree_world world, scree_rect rect, uint8_t* out,
                                  size_t capacity) {
    return call([&] {
        succeed(worldOf(world).readObstacles(
            fromC(rect), bufferFor(rect, reinterpret_cast<Obstacle*>(out), capacity)));
    });
}

scree_status scree_obstacle_polygons(scree_world world, scree_rect rect, scree_polygon* out,
                                     size_t capacity, size_t* count) {
    return call([&] {
        const auto found = valueOf(worldOf(world).obstaclePolygons(fromC(rect)));
        std::vector<scree_vec2>& points = worlds()[world].points;
        points.clear();
        for (const ObstaclePolygon& polygon : found) {
            for (const Vec2 point : polygon.points) points.push_back(toC(point));
        }
        const scree_vec2* next = points.data();
        list(found, out, capacity, count, [&](const ObstaclePolygon& polygon) {
            const std::size_t length = polygon.points.size();
            return scree_polygon{0, length, std::exchange(next, next + length), polygon.platform};
        });
    });
}

scree_status scree_read_stresses(scree_world world, scree_rect rect, float* out, size_t capacity) {
    return call(
        [&] { succeed(worldOf(world).readStresses(fromC(rect), bufferFor(rect, out, capacity))); });
}

scree_status scree_velocity_at(scree_world world, scree_point cell, scree_vec2* out) {
    return call([&] { need(out, "out") = toC(worldOf(world).velocityAt(fromC(cell))); });
}

scree_status scree_pressure_at(scree_world world, scree_point cell, float* out) {
    return call([&] { need(out, "out") = worldOf(world).pressureAt(fromC(cell)); });
}

scree_status scree_read_stencil(scree_world world, scree_rect rect, scree_shape* out) {
    return call([&] {
        sizeOf(out, "out");
        Stencil& own = worlds()[world].stencil;
        own = valueOf(worldOf(world).read(fromC(rect)));
        writeGrown(out, "out",
                   {.kind = SCREE_STENCIL,
                    .rect = rect,
                    .cell_count = own.materials.size(),
                    .materials = own.materials.data(),
                    .art = reinterpret_cast<const scree_color*>(own.art.data()),
                    .temperatures = own.temperatures.data(),
                    .crumbs = own.crumbs.data()});
    });
}

scree_status scree_read_temperatures(scree_world world, scree_rect rect, float* out,
                                     size_t capacity) {
    return call([&] {
        succeed(worldOf(world).readTemperatures(fromC(rect), bufferFor(rect, out, capacity)));
    });
}

scree_status scree_read_pressures(scree_world world, scree_rect rect, float* out, size_t capacity) {
    return call([&] {
        succeed(worldOf(world).readPressures(fromC(rect), bufferFor(rect, out, capacity)));
    });
}

scree_status scree_count(scree_world world, const scree_shape* shape, scree_amount* out,
                         size_t capacity, size_t* count) {
    return call([&] {
        const World& own = worldOf(world);
        list(shape != nullptr ? valueOf(own.countIn(toShape(shape))) : countAll(own), out, capacity,
             count, [](Amount amount) { return toC(amount); });
    });
}

scree_status scree_list_events(scree_world world, scree_event* out, size_t capacity,
                               size_t* count) {
    return call([&] { list(worldOf(world).events(), out, capacity, count, describeEvent); });
}

scree_status scree_listen(scree_world world, scree_material first, scree_material second,
                          bool wanted) {
    return call([&] { succeed(worldOf(world).listen(first, second, wanted)); });
}

scree_status scree_render(scree_world world, scree_rect rect, const scree_canvas* canvas) {
    return call([&] {
        const scree_canvas given = readGrown(canvas, "canvas");
        const std::span<Color> pixels =
            bufferFor(rect, reinterpret_cast<Color*>(given.pixels), given.capacity, given.stride);
        const auto plane = [&](std::uint8_t* first) {
            return std::span(first, first != nullptr ? given.capacity : 0);
        };
        succeed(worldOf(world).render(fromC(rect), pixels,
                                      {plane(given.glow), given.stride, !given.skip_bodies,
                                       !given.skip_particles, plane(given.opacity)}));
    });
}

scree_status scree_take_dirty_rects(scree_world world, scree_rect view, const scree_rect** rects,
                                    size_t* count) {
    return call([&] {
        need(rects, "rects");
        need(count, "count");
        const std::vector<Rect> taken = valueOf(worldOf(world).takeDirtyRects(fromC(view)));
        std::vector<scree_rect>& dirty = worlds()[world].dirty;
        dirty = twins<scree_rect>(std::span(taken));
        *rects = dirty.data();
        *count = dirty.size();
    });
}

scree_status scree_list_particles(scree_world world, scree_particle_state* out, size_t capacity,
                                  size_t* count) {
    return call([&] { list(worldOf(world).particles(), out, capacity, count, describeParticle); });
}

scree_status scree_render_body(scree_world world, scree_body body, scree_body_picture* out) {
    return call([&] {
        sizeOf(out, "out");
        BodyPicture& picture = worlds()[world].picture;
        picture = valueOf(worldOf(world).renderBody(BodyId{body}));
        writeGrown(out, "out",
                   {sizeof *out, picture.width, picture.height, toC(picture.centre),
                    reinterpret_cast<const scree_color*>(picture.pixels.data()),
                    picture.glow.data(), toC(picture.origin)});
    });
}
