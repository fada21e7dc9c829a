// Keys and picture.
#include <algorithm>
#include <memory>
#include <stdexcept>

#include <SDL.h>

#include "duel.hpp"

namespace {

template <class T>
std::shared_ptr<T> own(T* made, void (*destroy)(T*)) {
    if (!made) throw std::runtime_error(SDL_GetError());
    return {made, destroy};
}

std::array<Input, 2> readKeys() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    return {{{keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A],
              keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S], keys[SDL_SCANCODE_SPACE] != 0},
             {keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
              keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN], keys[SDL_SCANCODE_RETURN] != 0}}};
}

void draw(SDL_Renderer* renderer, SDL_Texture* texture, const Game& game, int top) {
    std::vector<scree::Color> pixels(std::size_t{kWidth} * kHeight);
    game.world.render({0, 0, kWidth, kHeight}, pixels).check();
    SDL_UpdateTexture(texture, nullptr, pixels.data(), kWidth * sizeof(scree::Color));
    const SDL_Rect view{0, top, kWidth, kHeight};
    SDL_RenderCopy(renderer, texture, nullptr, &view);
    for (const int player : {0, 1}) {
        const int health = game.tanks[player].health;
        const SDL_Rect bar{player == 0 ? 8 : kWidth - 8 - health, top + 8, health, 4};
        SDL_SetRenderDrawColor(renderer, player == 0 ? 216 : 79, 110, player == 0 ? 60 : 224, 255);
        if (health > 0) SDL_RenderFillRect(renderer, &bar);
    }
}

}  // namespace

void playInWindow() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
    const auto window = own(SDL_CreateWindow("Duel", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                             2 * kWidth, 4 * kHeight, SDL_WINDOW_RESIZABLE),
                            SDL_DestroyWindow);
    const auto renderer =
        own(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer);
    const auto texture = own(SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGBA32,
                                               SDL_TEXTUREACCESS_STREAMING, kWidth, kHeight),
                             SDL_DestroyTexture);
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    SDL_RenderSetLogicalSize(renderer.get(), kWidth, 2 * kHeight);
    Match match;
    constexpr Uint64 kMaxLag = 6;  // Ticks. After a longer stall the game does not catch up.
    for (Uint64 done = 0; !SDL_QuitRequested(); SDL_Delay(1)) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT);
        const Uint64 due = SDL_GetTicks64() * scree::kTicksPerSecond / 1000;
        if (done == due) continue;
        for (done = due - std::min(due - done, kMaxLag); done < due; ++done) match.tick(readKeys());
        SDL_SetRenderDrawColor(renderer.get(), 26, 32, 52, 255);
        SDL_RenderClear(renderer.get());
        for (const int player : {0, 1})
            draw(renderer.get(), texture.get(), match.peers[player].game(), player * kHeight);
        SDL_RenderPresent(renderer.get());
    }
}
