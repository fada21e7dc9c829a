// The calls of scree_occlusion.h.
#include <scree/scree_occlusion.h>
#include <scree/occlusion.hpp>

#include "base/c_calls.hpp"
#include "occlusion/validation.hpp"

template <>
inline constexpr std::size_t scree::c::kFirstSize<scree_occ_emitter_def> =
    offsetof(scree_occ_emitter_def, endless);

using namespace scree::c;
using namespace scree::occlusion;

namespace {

static_assert(Response{SCREE_OCC_SPLASH} == Response::Splash &&
              Mode{SCREE_OCC_COLLIDE} == Mode::Collide);

struct SceneSlot {
    Scene scene;
    std::vector<Particle> particles;  ///< Kept so that listing them does not allocate.
    MapTexture texture;               ///< Lent to the game.
};

Handles<scree_occ_scene, SceneSlot>& scenes() {
    return everlasting<scree_occ_scene, SceneSlot>("the scene");
}

Scene& sceneOf(scree_occ_scene handle) {
    return scenes()[handle].scene;
}

Vec3 fromC(scree_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

scree_vec3 toC(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

EmitterDef toEmitter(const scree_occ_emitter_def* given) {
    const scree_occ_emitter_def def = readGrown(given, "def");
    constexpr std::array<std::optional<bool>, 3> kEndless{std::nullopt, true, false};
    succeed(validate("endless", static_cast<double>(def.endless), 0, SCREE_OCC_ENDLESS_OFF));
    MapDef map{.resolution = def.map_resolution,
               .mode = toEnum(def.map_mode, Mode::Collide, "map_mode"),
               .headroom = def.map_headroom,
               .cullOutside = def.cull_outside};
    if (def.map_size != 0) map.size = def.map_size;
    if (def.has_map_position) map.position = fromC(def.map_position);
    if (def.has_map_direction) map.direction = fromC(def.map_direction);
    return {std::bit_cast<Pose>(def.pose),
            {def.sides[0], def.sides[1]},
            def.count,
            def.rate,
            def.speed,
            def.speed_jitter,
            def.spread,
            def.lifetime,
            def.lifetime_jitter,
            fromC(def.gravity),
            fromC(def.wind),
            def.drag,
            def.layers,
            def.margin,
            toEnum(def.response, Response::Splash, "response"),
            def.restitution,
            def.friction,
            {def.droplets, def.droplet_speed, def.droplet_lifetime},
            map,
            kEndless[static_cast<std::size_t>(def.endless)]};
}

scree_occ_hit describeHit(const Hit& hit) {
    return {sizeof(scree_occ_hit), true,      toC(hit.point),
            toC(hit.normal),       hit.speed, static_cast<scree_occ_mesh>(hit.mesh),
            hit.onSurface};
}

std::optional<DepthBuffer> toDepthBuffer(const scree_occ_depth_buffer* given) {
    if (given == nullptr) return std::nullopt;
    const scree_occ_depth_buffer& buffer = sized(given, "buffer");
    DepthBuffer made{std::bit_cast<Pose>(buffer.view), buffer.side, buffer.resolution,
                     twins<float>(array(buffer.depths, buffer.depth_count, "depths")),
                     buffer.top_row_first};
    if (buffer.has_range) made.range = {buffer.range[0], buffer.range[1]};
    return made;
}

}  // namespace

int32_t scree_occ_version() {
    return SCREE_VERSION;
}

const char* scree_occ_last_error() {
    return lastError();
}

scree_status scree_occ_create(uint64_t seed, const scree_execution* execution,
                              scree_occ_scene* out) {
    return call([&] {
        scree_occ_scene& made = need(out, "out");
        made = scenes().add(std::make_unique<SceneSlot>(
            SceneSlot{valueOf(Scene::create(seed, toExecution(execution)))}));
    });
}

scree_status scree_occ_destroy(scree_occ_scene scene) {
    return call([&] { scenes().remove(scene); });
}

scree_status scree_occ_step(scree_occ_scene scene, double seconds) {
    return call([&] { succeed(sceneOf(scene).step(seconds)); });
}

scree_status scree_occ_hash(scree_occ_scene scene, uint64_t* out) {
    return call([&] { need(out, "out") = sceneOf(scene).hash(); });
}

scree_status scree_occ_default_mesh(scree_occ_mesh_def* def) {
    return call([&] {
        const MeshDef own;
        sized(def, "def") = {.size = sizeof *def,
                             .transform = std::bit_cast<scree_occ_transform>(own.transform),
                             .layers = own.layers};
    });
}

scree_status scree_occ_add_mesh(scree_occ_scene scene, const scree_occ_mesh_def* def,
                                scree_occ_mesh* out) {
    return call([&] {
        const scree_occ_mesh_def& given = sized(def, "def");
        scree_occ_mesh& made = need(out, "out");
        MeshDef mesh{twins<Vec3>(array(given.vertices, given.vertex_count, "vertices")),
                     twins<std::uint32_t>(array(given.indices, given.index_count, "indices")),
                     std::bit_cast<Transform>(given.transform), given.layers};
        made = static_cast<scree_occ_mesh>(valueOf(sceneOf(scene).addMesh(std::move(mesh))));
    });
}

scree_status scree_occ_move_mesh(scree_occ_scene scene, scree_occ_mesh mesh,
                                 const scree_occ_transform* transform) {
    return call([&] {
        succeed(sceneOf(scene).moveMesh(MeshId{mesh},
                                        std::bit_cast<Transform>(need(transform, "transform"))));
    });
}

scree_status scree_occ_set_mesh_layers(scree_occ_scene scene, scree_occ_mesh mesh,
                                       uint32_t layers) {
    return call([&] { succeed(sceneOf(scene).setMeshLayers(MeshId{mesh}, layers)); });
}

scree_status scree_occ_remove_mesh(scree_occ_scene scene, scree_occ_mesh mesh) {
    return call([&] { succeed(sceneOf(scene).removeMesh(MeshId{mesh})); });
}

scree_status scree_occ_default_emitter(scree_occ_emitter_def* def) {
    return call([&] {
        const EmitterDef own;
        writeGrown(def, "def",
                   {.pose = std::bit_cast<scree_occ_pose>(own.pose),
                    .lifetime = own.lifetime,
                    .gravity = toC(own.gravity),
                    .layers = own.layers,
                    .margin = own.margin,
                    .restitution = own.restitution,
                    .droplets = own.splash.droplets,
                    .droplet_speed = own.splash.speed,
                    .droplet_lifetime = own.splash.lifetime,
                    .map_resolution = own.map.resolution});
    });
}

scree_status scree_occ_add_emitter(scree_occ_scene scene, const scree_occ_emitter_def* def,
                                   scree_occ_emitter* out) {
    return call([&] {
        scree_occ_emitter& made = need(out, "out");
        made = static_cast<scree_occ_emitter>(valueOf(sceneOf(scene).addEmitter(toEmitter(def))));
    });
}

scree_status scree_occ_move_emitter(scree_occ_scene scene, scree_occ_emitter emitter,
                                    const scree_occ_pose* pose, bool jump) {
    return call([&] {
        succeed(sceneOf(scene).moveEmitter(EmitterId{emitter},
                                           std::bit_cast<Pose>(need(pose, "pose")), jump));
    });
}

scree_status scree_occ_change_emitter(scree_occ_scene scene, scree_occ_emitter emitter,
                                      const scree_occ_emitter_def* def) {
    return call([&] { succeed(sceneOf(scene).changeEmitter(EmitterId{emitter}, toEmitter(def))); });
}

scree_status scree_occ_burst(scree_occ_scene scene, scree_occ_emitter emitter, size_t count) {
    return call([&] { succeed(sceneOf(scene).burst(EmitterId{emitter}, count)); });
}

scree_status scree_occ_remove_emitter(scree_occ_scene scene, scree_occ_emitter emitter) {
    return call([&] { succeed(sceneOf(scene).removeEmitter(EmitterId{emitter})); });
}

scree_status scree_occ_get_stats(scree_occ_scene scene, scree_occ_emitter emitter,
                                 scree_occ_stats* out) {
    return call([&] {
        const EmitterStats stats = valueOf(sceneOf(scene).stats(EmitterId{emitter}));
        sized(out, "out") = {sizeof *out, stats.emitted, stats.skipped, stats.hits, stats.alive};
    });
}

scree_status scree_occ_list_particles(scree_occ_scene scene, scree_occ_emitter emitter,
                                      scree_vec3 origin, scree_occ_particle* out, size_t capacity,
                                      size_t* count) {
    return call([&] {
        SceneSlot& slot = scenes()[scene];
        succeed(slot.scene.readParticles(EmitterId{emitter}, slot.particles, fromC(origin)));
        list(slot.particles, out, capacity, count,
             [](const Particle& particle) { return std::bit_cast<scree_occ_particle>(particle); });
    });
}

scree_status scree_occ_list_hits(scree_occ_scene scene, scree_occ_emitter emitter,
                                 scree_occ_hit* out, size_t capacity, size_t* count) {
    return call([&] {
        list(valueOf(sceneOf(scene).hits(EmitterId{emitter})), out, capacity, count, describeHit);
    });
}

scree_status scree_occ_sheltered(scree_occ_scene scene, scree_occ_emitter emitter,
                                 const scree_vec3* points, size_t count, uint8_t* answers) {
    return call([&] {
        succeed(sceneOf(scene).sheltered(EmitterId{emitter},
                                         twins<Vec3>(array(points, count, "points")),
                                         array(answers, count, "answers")));
    });
}

scree_status scree_occ_cast(scree_occ_scene scene, scree_occ_emitter emitter, scree_vec3 from,
                            scree_vec3 to, scree_occ_hit* out) {
    return call([&] {
        const std::optional<CastHit> hit =
            valueOf(sceneOf(scene).cast(EmitterId{emitter}, fromC(from), fromC(to)));
        sized(out, "out") = hit ? describeHit(*hit) : scree_occ_hit{sizeof *out};
        if (!hit) return;
        out->restart = toC(hit->restart);
        out->buried = hit->buried;
    });
}

scree_status scree_occ_set_depth_buffer(scree_occ_scene scene, scree_occ_emitter emitter,
                                        const scree_occ_depth_buffer* buffer) {
    return call(
        [&] { succeed(sceneOf(scene).setDepthBuffer(EmitterId{emitter}, toDepthBuffer(buffer))); });
}

scree_status scree_occ_map_version(scree_occ_scene scene, scree_occ_emitter emitter,
                                   uint64_t* out) {
    return call([&] { need(out, "out") = valueOf(sceneOf(scene).mapVersion(EmitterId{emitter})); });
}

scree_status scree_occ_export_map(scree_occ_scene scene, scree_occ_emitter emitter,
                                  scree_vec3 origin, scree_occ_texture* out) {
    return call([&] {
        sized(out, "out");
        SceneSlot& slot = scenes()[scene];
        slot.texture = valueOf(slot.scene.exportMap(EmitterId{emitter}, fromC(origin)));
        *out = {sizeof *out, slot.texture.width, slot.texture.height, slot.texture.rgba.data()};
    });
}
