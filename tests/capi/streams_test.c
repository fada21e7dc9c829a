/* A stream whose generator and store are written in C. */
#include <stdlib.h>
#include <string.h>

#include "worlds.h"

#define MOST_RECORDS 64

/* Records in the order written. Those after `committed` are dropped on opening. */
typedef struct Log {
    scree_record records[MOST_RECORDS];
    size_t count;
    size_t committed;
    bool full;
} Log;

static const char* readLog(void* user, uint64_t key, const void** bytes, size_t* count) {
    const Log* log = user;
    for (size_t index = 0; index < log->count; ++index) {
        if (log->records[index].key != key) continue;
        *bytes = log->records[index].bytes;
        *count = log->records[index].count;
    }
    return NULL;
}

static const char* writeLog(void* user, const scree_record* records, size_t count) {
    Log* log = user;
    if (log->full || log->count + count > MOST_RECORDS) return "the log is full";
    for (const scree_record* record = records; record < records + count; ++record) {
        void* copy = malloc(record->count);
        CHECK(copy != NULL);
        log->records[log->count++] =
            (scree_record){record->key, memcpy(copy, record->bytes, record->count), record->count};
    }
    return NULL;
}

static const char* commitLog(void* user) {
    Log* log = user;
    log->committed = log->count;
    return NULL;
}

static void truncateLog(Log* log, size_t count) {
    while (log->count > count) free((void*)log->records[--log->count].bytes);
}

static bool fillGround(void* user, uint64_t seed, scree_rect chunk, scree_material* cells,
                       scree_color* art) {
    (void)art;
    (void)user;
    (void)seed;
    for (int index = 0; chunk.y >= 0 && index < chunk.width * chunk.height; ++index)
        cells[index] = 1;
    return chunk.x != 6400;
}

static scree_stream openStream(Log* log) {
    static const char* const kPalette[] = {"empty", "stone"};
    const scree_generator generator = {sizeof generator, "ground", 2, kPalette, fillGround, NULL};
    const scree_store store = {sizeof store, readLog, writeLog, commitLog, log};
    const scree_stream_def def = {.size = sizeof def, .store = &store, .generator = &generator};
    scree_stream stream = NULL;
    truncateLog(log, log->committed);
    OK(scree_stream_open(&def, &stream));
    return stream;
}

static bool fillCavesWithAMark(void* caves, uint64_t seed, scree_rect chunk, scree_material* cells,
                               scree_color* art) {
    const scree_generator* base = caves;
    if (!base->fill(base->user, seed, chunk, cells, art)) return false;
    for (size_t entry = 0; entry < base->palette_count; ++entry) {
        if (strcmp(base->palette[entry], "stone") == 0) cells[0] = (scree_material)entry;
    }
    art[0] = (scree_color){200, 10, 200, 255};
    return true;
}

/* The second opening names no materials, and must not undo those of the first. */
static void testOwnCavesAndMaterials(void) {
    static Log log;
    const scree_store store = {sizeof store, readLog, writeLog, commitLog, &log};
    scree_generator caves = {.size = sizeof caves};
    OK(scree_cave_generator(&caves));
    const scree_generator own = {sizeof own,    "marked",           caves.palette_count,
                                 caves.palette, fillCavesWithAMark, &caves};
    scree_materials set = NULL;
    OK(scree_materials_create(true, &set));
    OK(scree_materials_parse(set, "[materials.sand]\ndensity = 1234"));
    scree_stream_def def = {sizeof def, .store = &store, .materials = set, .generator = &own};
    for (int opening = 0; opening < 2; ++opening, def.materials = NULL) {
        scree_stream stream = NULL;
        scree_world world = NULL;
        scree_material_info sand = {.size = sizeof sand};
        scree_color pixel;
        OK(scree_stream_open(&def, &stream));
        OK(scree_stream_world(stream, &world));
        OK(scree_get_material(world, named(world, "sand"), &sand));
        CHECK(sand.density == 1234);
        const scree_rect corner = {0, 640, 1, 1};
        OK(scree_stream_set_areas(stream, &corner, 1));
        OK(scree_render(world, corner, &(scree_canvas){sizeof(scree_canvas), &pixel, NULL, 1}));
        CHECK(pixel.r > 150 && pixel.g < 50 && pixel.b > 150);
        OK(scree_stream_commit(stream, true));
        OK(scree_stream_close(stream));
    }
    OK(scree_materials_destroy(set));
    truncateLog(&log, 0);
}

static void testNoGeneratorLeavesChunksEmpty(void) {
    static Log log;
    const scree_store store = {sizeof store, readLog, writeLog, commitLog, &log};
    const scree_rect deep = {0, 640, 64, 64};
    scree_stream stream = NULL;
    scree_world world = NULL;
    scree_material cells[64 * 64];
    OK(scree_stream_open(&(scree_stream_def){sizeof(scree_stream_def), .store = &store}, &stream));
    OK(scree_stream_world(stream, &world));
    OK(scree_stream_set_areas(stream, &deep, 1));
    OK(scree_read_materials(world, deep, cells, sizeof cells / sizeof *cells));
    for (size_t index = 0; index < sizeof cells / sizeof *cells; ++index) CHECK(cells[index] == 0);
    OK(scree_stream_close(stream));
    truncateLog(&log, 0);
}

int main(void) {
    testOwnCavesAndMaterials();
    testNoGeneratorLeavesChunksEmpty();
    static Log log;
    scree_stream stream = openStream(&log);
    scree_stream_state state = {.size = sizeof state};
    scree_world world = NULL;
    scree_rect area = {0, 0, 64, 64};
    scree_material cells[2];
    const void* data = NULL;
    size_t count = 0;
    bool runs = true;
    OK(scree_stream_world(stream, &world));
    OK(scree_stream_set_areas(stream, &area, 1));
    place(world, "glass", RECT(1, 5, 1, 1));
    area.x = 1000;
    OK(scree_stream_set_areas(stream, &area, 1));
    OK(scree_step(world));
    OK(scree_stream_runs(stream, (scree_rect){0, 0, 1, 1}, &runs));
    CHECK(!runs);
    scree_stream_event events[200] = {{.size = sizeof events[0]}};
    OK(scree_stream_list_events(stream, events, 200, &count));
    CHECK(count > 1 && events[0].kind == SCREE_THAWED && events[0].chunk.x > 500);
    OK(scree_stream_set_game_data(stream, "gold", 5));

    log.full = true;
    CHECK(scree_stream_commit(stream, true) == SCREE_REFUSED);
    OK(scree_stream_get_state(stream, &state));
    CHECK(strstr(state.write_error, "the log is full") != NULL && state.unwritten_bytes > 0);
    log.full = false;
    OK(scree_stream_commit(stream, false));
    CHECK(scree_world_destroy(world) == SCREE_REFUSED);
    OK(scree_stream_close(stream));
    CHECK(scree_step(world) == SCREE_STALE_HANDLE);

    stream = openStream(&log);
    OK(scree_stream_world(stream, &world));
    OK(scree_stream_get_game_data(stream, &data, &count));
    CHECK(count == 5 && strcmp(data, "gold") == 0);
    OK(scree_stream_list_areas(stream, &area, 1, &count));
    CHECK(area.x == 1000);
    OK(scree_stream_set_areas(stream, &(scree_rect){0, 0, 1, 1}, 1));
    OK(scree_step(world));
    OK(scree_read_materials(world, (scree_rect){0, 5, 2, 1}, cells, 2));
    CHECK(cells[0] == named(world, "stone") && cells[1] == named(world, "glass"));
    CHECK(scree_stream_set_areas(stream, &(scree_rect){6400, 0, 1, 1}, 1) == SCREE_REFUSED);
    OK(scree_stream_close(stream));
    truncateLog(&log, 0);
    return 0;
}
