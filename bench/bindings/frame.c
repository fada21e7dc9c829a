/* The frame of `run`, through C. Sand and twenty crates fall. With DIRTY, it draws only what has
 * changed, and its glow too. usage: frame WIDTH HEIGHT [DIRTY] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <scree/scree.h>

enum { kFrames = 200, kRuns = 10, kMostEvents = 4096 };

static void check(scree_status status) {
    if (status == SCREE_OK) return;
    fprintf(stderr, "%s\n", scree_last_error());
    exit(1);
}

static void drawChanges(scree_world world, scree_rect view, scree_color* pixels, uint8_t* glow) {
    const scree_rect* rects = NULL;
    size_t count = 0;
    check(scree_take_dirty_rects(world, view, &rects, &count));
    for (size_t index = 0; index < count; ++index) {
        const size_t first = (size_t)rects[index].y * view.width + rects[index].x;
        const scree_canvas canvas = {sizeof canvas, pixels + first, glow + first,
                                     (size_t)view.width * view.height - first, view.width};
        check(scree_render(world, rects[index], &canvas));
    }
}

static double milliseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

/* Lowers each frame's entry of `least` to its time in this run. */
static void timeFrames(scree_rect view, scree_color* pixels, uint8_t* glow, double* least) {
    static scree_event events[kMostEvents] = {{.size = sizeof(scree_event)}};
    scree_world_def def = {.size = sizeof def};
    scree_place_def sand = {.size = sizeof sand};
    scree_body_def crate = {.size = sizeof crate};
    scree_shape shape = {.size = sizeof shape, .rect = {0, 20, view.width / 2, view.height / 3}};
    const scree_canvas canvas = {
        .size = sizeof canvas, .pixels = pixels, .capacity = (size_t)view.width * view.height};
    scree_world world = NULL;
    scree_body body = 0;
    size_t count = 0;
    check(scree_default_world(&def));
    def.bounds = view;
    const scree_execution how = {.size = sizeof how, .threads = 1, .isa = getenv("SCREE_ISA")};
    check(scree_world_create(&def, NULL, &how, &world));
    check(scree_find_material(world, "sand", &sand.material));
    check(scree_find_material(world, "wood", &crate.material));
    check(scree_place(world, &shape, &sand));
    for (int index = 0; index < 20; ++index) {
        shape.rect = (scree_rect){15 * index, 0, 10, 10};
        check(scree_add_body(world, &shape, &crate, &body));
    }
    for (int frame = 0; frame < kFrames; ++frame) {
        const double start = milliseconds();
        check(scree_step(world));
        if (glow != NULL) drawChanges(world, view, pixels, glow);
        if (glow == NULL) check(scree_render(world, view, &canvas));
        check(scree_list_events(world, events, kMostEvents, &count));
        const double took = milliseconds() - start;
        if (least[frame] == 0 || took < least[frame]) least[frame] = took;
    }
    check(scree_world_destroy(world));
}

int main(int count, char** arguments) {
    if (count < 3) return 2;
    const scree_rect view = {0, 0, atoi(arguments[1]), atoi(arguments[2])};
    scree_color* pixels = malloc(sizeof *pixels * view.width * view.height);
    uint8_t* glow = count > 3 ? malloc((size_t)view.width * view.height) : NULL;
    double least[kFrames] = {0};
    for (int run = 0; run < kRuns; ++run) timeFrames(view, pixels, glow, least);
    double sum = 0;
    for (int frame = 0; frame < kFrames; ++frame) sum += least[frame];
    free(glow);
    free(pixels);
    printf("%.3f\n", sum / kFrames);
    return 0;
}
