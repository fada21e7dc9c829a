/* scree_occlusion.h, with rain on a roof. */
#include <math.h>

#include <scree/scree_occlusion.h>

#include "check.h"

static const scree_vec3 kOrigin = {0, 0, 0};

static scree_occ_mesh addRoof(scree_occ_scene scene) {
    static const scree_vec3 kCorners[] = {{-2, 3, -2}, {2, 3, -2}, {2, 3, 2}, {-2, 3, 2}};
    static const uint32_t kIndices[] = {0, 1, 2, 0, 2, 3};
    scree_occ_mesh_def def = {.size = sizeof def};
    scree_occ_mesh roof = 0;
    OK(scree_occ_default_mesh(&def));
    def.vertex_count = 4;
    def.index_count = 6;
    def.indices = kIndices;
    CHECK(scree_occ_add_mesh(scene, &def, &roof) == SCREE_NULL_POINTER);
    def.vertices = kCorners;
    OK(scree_occ_add_mesh(scene, &def, &roof));
    return roof;
}

static bool sheltered(scree_occ_scene scene, scree_occ_emitter rain) {
    uint8_t answer = 0;
    OK(scree_occ_sheltered(scene, rain, &kOrigin, 1, &answer));
    return answer != 0;
}

static void testParticles(scree_occ_scene scene, scree_occ_emitter rain, scree_occ_mesh roof) {
    scree_occ_particle drops[15];
    scree_occ_hit hits[15] = {{.size = sizeof hits[0]}};
    scree_occ_stats stats = {.size = sizeof stats};
    uint64_t hashes[2];
    size_t count = 0;
    OK(scree_occ_burst(scene, rain, 5));
    CHECK(scree_occ_list_particles(scene, rain, kOrigin, drops, 14, &count) == SCREE_SHORT_BUFFER);
    OK(scree_occ_hash(scene, &hashes[0]));
    OK(scree_occ_step(scene, 1));
    OK(scree_occ_hash(scene, &hashes[1]));
    CHECK(hashes[0] != hashes[1]);
    OK(scree_occ_list_hits(scene, rain, hits, 15, &count));
    CHECK(count == 15 && hits[14].mesh == roof && hits[14].normal.y > 0.99);
    OK(scree_occ_list_particles(scene, rain, kOrigin, drops, 15, &count));
    CHECK(count == 15 && drops[14].resting && fabs(drops[14].position[1] - 3.04) < 0.01);
    OK(scree_occ_get_stats(scene, rain, &stats));
    CHECK(stats.emitted == 15 && stats.hits == 15 && stats.alive == 15);
}

static void testMap(scree_occ_scene scene, scree_occ_emitter rain, scree_occ_mesh roof) {
    const scree_occ_transform aside = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {3, 0, 0}};
    const scree_occ_pose above = {{0, 10, 0}, {0, -1, 0}, {1, 0, 0}};
    const float depths[4] = {2, 2, 2, 2};
    const scree_occ_depth_buffer buffer = {.size = sizeof buffer,
                                           .view = above,
                                           .side = 8,
                                           .resolution = 2,
                                           .depth_count = 4,
                                           .depths = depths};
    scree_occ_hit hit = {.size = sizeof hit};
    scree_occ_texture texture = {.size = sizeof texture};
    uint64_t versions[2];
    OK(scree_occ_cast(scene, rain, above.position, kOrigin, &hit));
    CHECK(hit.hit && hit.restart.y > 3 && sheltered(scene, rain));
    OK(scree_occ_export_map(scene, rain, kOrigin, &texture));
    CHECK(texture.width > 0 && texture.rgba != NULL);
    OK(scree_occ_map_version(scene, rain, &versions[0]));
    OK(scree_occ_move_mesh(scene, roof, &aside));
    OK(scree_occ_map_version(scene, rain, &versions[1]));
    CHECK(versions[1] > versions[0] && !sheltered(scene, rain));
    OK(scree_occ_set_depth_buffer(scene, rain, &buffer));
    CHECK(sheltered(scene, rain));
    OK(scree_occ_set_depth_buffer(scene, rain, NULL));
    OK(scree_occ_move_emitter(scene, rain, &above, true));
    OK(scree_occ_set_mesh_layers(scene, roof, 2));
    OK(scree_occ_cast(scene, rain, (scree_vec3){3, 9, 0}, (scree_vec3){3, 0, 0}, &hit));
    CHECK(!hit.hit);
}

int main(void) {
    scree_occ_scene scene = NULL;
    scree_occ_emitter_def def = {.size = sizeof def};
    scree_occ_emitter rain = 0;
    CHECK(scree_occ_version() == SCREE_VERSION);
    OK(scree_occ_create(1, NULL, &scene));
    const scree_occ_mesh roof = addRoof(scene);
    OK(scree_occ_default_emitter(&def));
    def.pose.position.y = 10;
    def.sides[0] = def.sides[1] = 2;
    def.count = 10;
    def.speed = 12;
    OK(scree_occ_add_emitter(scene, &def, &rain));
    def.response = 256;
    CHECK(scree_occ_change_emitter(scene, rain, &def) == SCREE_REFUSED);
    def.response = SCREE_OCC_STICK;
    def.endless = SCREE_OCC_ENDLESS_OFF + 1;
    CHECK(scree_occ_change_emitter(scene, rain, &def) == SCREE_REFUSED);
    /* A program that was built before the field existed. */
    def.size = (uint32_t)offsetof(scree_occ_emitter_def, endless);
    OK(scree_occ_change_emitter(scene, rain, &def));
    testParticles(scene, rain, roof);
    testMap(scene, rain, roof);

    OK(scree_occ_remove_mesh(scene, roof));
    OK(scree_occ_remove_emitter(scene, rain));
    CHECK(scree_occ_burst(scene, rain, 1) == SCREE_REFUSED && scree_occ_last_error()[0] != 0);
    OK(scree_occ_destroy(scene));
    CHECK(scree_occ_step(scene, 1) == SCREE_STALE_HANDLE);
    return 0;
}
