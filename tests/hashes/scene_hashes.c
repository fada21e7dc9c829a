/* Prints the hash of some built-in scenes after 300 ticks. It uses only the C API, so that it
 * builds wherever the library does.
 *
 *   scene_hashes save FOLDER SCENE...   runs each from its start, and saves it half way
 *   scene_hashes load FOLDER SCENE...   goes on from those saves
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <scree/scree.h>

enum { kTicks = 300, kLongestPath = 4096 };

static void require(scree_status status) {
    if (status == SCREE_OK) return;
    fprintf(stderr, "%s\n", scree_last_error());
    exit(1);
}

static void run(scree_world world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) require(scree_step(world));
}

int main(int count, char** arguments) {
    const bool loads = count > 3 && strcmp(arguments[1], "load") == 0;
    if (!loads && (count <= 3 || strcmp(arguments[1], "save") != 0)) {
        fprintf(stderr, "usage: scene_hashes save|load FOLDER SCENE...\n");
        return 2;
    }
    for (int index = 3; index < count; ++index) {
        const char* scene = arguments[index];
        char save[kLongestPath];
        snprintf(save, sizeof save, "%s/%s.scree", arguments[2], scene);
        scree_world world = NULL;
        if (loads) {
            require(scree_world_load(save, NULL, &world));
        } else {
            require(scree_world_load_builtin(scene, NULL, &world));
            run(world, kTicks / 2);
            require(scree_save(world, save));
        }
        run(world, kTicks / 2);
        uint64_t hash = 0;
        require(scree_hash(world, &hash));
        require(scree_world_destroy(world));
        printf("%016" PRIx64 " %s\n", hash, scene);
    }
    return 0;
}
