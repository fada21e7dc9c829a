/* A world on screen. A and D walk, W jumps, and S digs. `screen FRAMES` stops after that many. */
#include <stdio.h>
#include <stdlib.h>

#include <SDL.h>
#include <scree/scree.h>

enum { WIDTH = 320, HEIGHT = 180, ZOOM = 3 };

static void need(scree_status status) {
    if (status == SCREE_OK) return;
    fprintf(stderr, "%s\n", scree_last_error());
    exit(1);
}

static void fill(scree_world world, scree_rect rect, const char* material) {
    const scree_shape shape = {.size = sizeof shape, .kind = SCREE_RECT, .rect = rect};
    scree_place_def def = {.size = sizeof def};
    need(scree_find_material(world, material, &def.material));
    need(scree_place(world, &shape, &def));
}

static scree_character build(scree_world* world) {
    scree_world_def def = {.size = sizeof def};
    need(scree_default_world(&def));
    def.bounds = (scree_rect){0, 0, WIDTH, HEIGHT};
    need(scree_world_create(&def, NULL, NULL, world));
    fill(*world, (scree_rect){0, 100, WIDTH, 80}, "stone");
    fill(*world, (scree_rect){200, 100, 80, 40}, "water");
    fill(*world, (scree_rect){40, 20, 30, 40}, "sand");

    scree_character_def miner = {.size = sizeof miner};
    need(scree_default_character(&miner));
    miner.position = (scree_vec2){160, 100};
    scree_character id;
    need(scree_add_character(*world, &miner, &id));
    return id;
}

/* One tick. Returns the miner's box. */
static scree_rect play(scree_world world, scree_character miner, const Uint8* keys) {
    const scree_vec2 pace = {60.0 * (keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]), 0};
    need(scree_steer(world, miner, pace, keys[SDL_SCANCODE_W] ? 130 : 0));
    need(scree_step(world));
    scree_character_state now = {.size = sizeof now};
    need(scree_get_character(world, miner, &now));
    if (keys[SDL_SCANCODE_S]) {
        const scree_point chest = {now.box.x + now.box.width / 2, now.box.y + 7};
        const scree_shape hole = {sizeof hole, SCREE_DISC, .at = chest, .radius = 9};
        scree_dig_def pick = {.size = sizeof pick};
        need(scree_default_dig(&pick));
        const scree_amount* taken;
        size_t kinds;
        need(scree_dig(world, &hole, &pick, &taken, &kinds));
    }
    return now.box;
}

/* Draws and uploads only what has changed. */
static void upload(scree_world world, SDL_Texture* texture) {
    static scree_color pixels[WIDTH * HEIGHT];
    const scree_canvas canvas = {sizeof canvas, pixels, .capacity = sizeof pixels / sizeof *pixels};
    const scree_rect* dirty;
    size_t count;
    need(scree_take_dirty_rects(world, (scree_rect){0, 0, WIDTH, HEIGHT}, &dirty, &count));
    for (size_t i = 0; i < count; ++i) {
        need(scree_render(world, dirty[i], &canvas));
        const SDL_Rect to = {dirty[i].x, dirty[i].y, dirty[i].width, dirty[i].height};
        SDL_UpdateTexture(texture, &to, pixels, to.w * (int)sizeof *pixels);
    }
}

int main(int argc, char** argv) {
    SDL_Window* window;
    SDL_Renderer* renderer;
    if (SDL_CreateWindowAndRenderer(WIDTH * ZOOM, HEIGHT * ZOOM, 0, &window, &renderer) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT);
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    scree_world world;
    const scree_character miner = build(&world);

    const Uint64 start = SDL_GetTicks64();
    const Uint64 frames = argc > 1 ? strtoull(argv[1], NULL, 10) : UINT64_MAX;
    for (Uint64 frame = 0; frame < frames && !SDL_QuitRequested(); ++frame) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        const scree_rect box = play(world, miner, SDL_GetKeyboardState(NULL));
        upload(world, texture);
        SDL_SetRenderDrawColor(renderer, 24, 28, 44, 255);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_SetRenderDrawColor(renderer, 240, 90, 70, 255);
        SDL_RenderFillRect(renderer, &(SDL_Rect){box.x, box.y, box.width, box.height});
        SDL_RenderPresent(renderer);
        while (SDL_GetTicks64() < start + frame * 1000 / 60) SDL_Delay(1);
    }
    need(scree_world_destroy(world));
    SDL_Quit();
    return 0;
}
