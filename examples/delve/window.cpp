// Keys, mouse and picture.
#include <SDL.h>

#include "delve.hpp"

namespace {

using scree::Color;
constexpr Color kWhite{235, 235, 225}, kGold{255, 210, 80}, kRed{230, 70, 60}, kDark{16, 16, 26};
constexpr Color kGreen{70, 255, 130}, kBlue{90, 190, 255}, kPink{255, 60, 130};
constexpr int kCentred = SDL_WINDOWPOS_CENTERED, kViewWidth = 320, kViewHeight = 180;  // cells
constexpr int kWidth = kViewWidth + 1, kHeight = kViewHeight + 1;  // To scroll by parts of a cell.

// Glyphs of 3×5 pixels, an octal digit for each row.
constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:,! ";
constexpr std::array kGlyphs{025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755,
                             072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644,
                             025563, 065655, 034216, 072222, 055557, 055552, 055775, 055255,
                             055222, 071247, 075557, 026227, 061247, 061216, 055711, 074616,
                             034757, 071222, 075757, 075716, 002020, 000024, 022202, 000000};

template <class T>
std::shared_ptr<T> own(T* made, void (*destroy)(T*)) {
    if (!made) throw std::runtime_error(SDL_GetError());
    return {made, destroy};
}

// Spreads light along one row or column, there and back.
void smear(std::vector<float>& light, int first, int step, int count) {
    for (int i = 1; i < 2 * count - 1; ++i) {
        const int at = first + step * (i < count ? i : 2 * count - 2 - i);
        light[at] += 0.92F * (light[i < count ? at - step : at + step] - light[at]);
    }
}

class Window {
public:
    explicit Window(const Game& game) : game_(game), camera_(game.chest()) {
        SDL_RenderSetLogicalSize(renderer_.get(), kViewWidth, kViewHeight);
        SDL_RenderSetIntegerScale(renderer_.get(), SDL_TRUE);
    }

    /// Empty once the player quits.
    std::optional<Input> read() {
        Input input;
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const int key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : 0;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return {};
            if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
            input.bomb |= event.type == SDL_MOUSEBUTTONDOWN && event.button.button > 1;  // Right.
            input.respawn |= key == SDLK_r;
        }
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        input.move.x = keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A];
        input.move.y = keys[SDL_SCANCODE_S] - keys[SDL_SCANCODE_W];
        input.jump = keys[SDL_SCANCODE_SPACE] || keys[SDL_SCANCODE_W];
        input.flame = keys[SDL_SCANCODE_F];
        input.dig = SDL_GetMouseState(nullptr, nullptr) & SDL_BUTTON_LMASK;
        input.aim = {corner_.x + mouse_.x, corner_.y + mouse_.y};
        return input;
    }

    /// Call it after every tick, as events last for only one.
    void follow() {
        shake_ *= 0.9;
        for (const scree::Event& event : game_.world().events()) {
            if (event.kind == scree::EventKind::Explosion) shake_ = 5;
            if (event.speed > 100 && event.size > 50) shake_ = std::max(shake_, 1.5);
        }
        const Vec2 lag = along(game_.chest(), camera_, -1);  // Kept under 60 cells.
        camera_ = along(camera_, lag, std::max(0.1, 1 - 60 / (1 + distance({}, lag))));
        time_ = double(game_.world().tick()) / scree::kTicksPerSecond;
        corner_.x = camera_.x - kViewWidth * 0.5 + shake_ * std::sin(time_ * 70);
        corner_.y = camera_.y - kViewHeight * 0.55 + shake_ * std::cos(time_ * 53);
    }

    void draw() {
        drawWorld();
        drawHero();
        drawHints();
        SDL_RenderPresent(renderer_.get());
    }

private:
    void box(Vec2 at, double width, double height, Color color) {
        const SDL_FRect rect{float(at.x), float(at.y), float(width), float(height)};
        SDL_SetRenderDrawColor(renderer_.get(), color.r, color.g, color.b, color.a);
        SDL_RenderFillRectF(renderer_.get(), &rect);
    }

    void centredText(std::string_view text, double y, Color color, double scale = 1) {
        Vec2 pen{(kViewWidth - 4 * scale * double(text.size())) / 2, y};
        box({pen.x - 2, y - 2}, kViewWidth - 2 * pen.x + 3, 5 * scale + 4, kDark);
        for (const char letter : text) {
            for (int bit = 0; bit < 15; ++bit) {
                const Point dot{bit % 3, bit / 3};
                const bool inked = kGlyphs.at(kLetters.find(letter)) >> (14 - bit) & 1;
                if (inked) box({pen.x + dot.x * scale, y + dot.y * scale}, scale, scale, color);
            }
            pen.x += 4 * scale;
        }
    }

    // The light moves with the hero and changes every pixel, so dirty rectangles would not help.
    void drawWorld() {
        const Rect view{int(std::floor(corner_.x)), int(std::floor(corner_.y)), kWidth, kHeight};
        game_.world().render(view, pixels_, {.glow = glow_}).check();
        std::vector<float> bloom(glow_.begin(), glow_.end());
        for (int y = 0; y < kHeight; ++y) smear(bloom, y * kWidth, 1, kWidth);
        for (int x = 0; x < kWidth; ++x) smear(bloom, x, kWidth, kHeight);
        const Vec2 lamp = along(game_.chest(), corner_, -1);
        for (int i = 0; i < kWidth * kHeight; ++i) {
            const int x = i % kWidth, y = i / kWidth;
            const double dx = x - lamp.x, dy = y - lamp.y, warmth = std::sqrt(bloom[i] / 160);
            const double light = std::min(1.15, 0.25 + 7000 / (7000 + dx * dx + dy * dy) + warmth);
            const bool pillar = ((x + view.x / 2) & 63) < 14;  // At half speed, to seem far away.
            Color& pixel = pixels_[i];
            const auto lit = [&](int front, int back, int haze) {
                const int blend = (front * pixel.a + (back + pillar * 5) * (255 - pixel.a)) / 255;
                return Uint8(std::min(255.0, blend * light + haze * warmth));
            };
            pixel = {lit(pixel.r, 16, 100), lit(pixel.g, 17, 45), lit(pixel.b, 26, 10)};
        }
        const SDL_FRect to{float(view.x - corner_.x), float(view.y - corner_.y), kWidth, kHeight};
        SDL_UpdateTexture(texture_.get(), nullptr, pixels_.data(), kWidth * sizeof(Color));
        SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, 255);
        SDL_RenderClear(renderer_.get());
        SDL_RenderCopyF(renderer_.get(), texture_.get(), nullptr, &to);
    }

    void drawHero() {
        const scree::CharacterState hero = game_.hero();
        const Vec2 top{hero.box.x + 3 - corner_.x, hero.box.y - corner_.y};
        const double facing = mouse_.x < top.x ? -1 : 1;
        const auto part = [&](double x, double y, double width, double height, Color color) {
            box({top.x + x * facing - width / 2, top.y + y}, width, height, color);
        };
        const double stride = hero.onGround ? std::sin(time_ * 16) * hero.velocity.x / 30 : 2;
        const double breath = std::sin(time_ * 3) > 0 ? 0 : 0.5;
        part(-0.5 - stride, 10, 2, 4, {50, 60, 110});
        part(0.5 + stride, 10, 2, 4, {80, 100, 170});
        part(-3, 5 + breath, 2, 4, {130, 90, 50});  // The pack.
        part(0, 5 + breath, 5, 5.5, kRed);
        part(0, 2 + breath, 4, 3, {245, 195, 155});
        part(0, breath - 0.5, 6, 2.5, kGold);
        if (std::fmod(time_, 3) > 0.15) part(1, 2.5 + breath, 1, 1, kDark);  // The eye blinks.
        const double aim = std::atan2(mouse_.y - top.y - 5, std::abs(mouse_.x - top.x));
        const double angle = aim - std::sin(game_.progress().swing * 0.45);
        for (int i = -3; i <= 3; ++i) {  // The pick: its shaft, and its curved head.
            part((i + 4) * std::cos(angle), 6 + (i + 4) * std::sin(angle), 1, 1, {190, 140, 80});
            part(8 * std::cos(angle + i * 0.13), 6 + 8 * std::sin(angle + i * 0.13), 1, 1, kWhite);
        }
        const auto bomb = game_.world().body(game_.progress().bomb);
        if (bomb) diamond(bomb->position, 2, game_.progress().fuse % 16 < 8 ? kRed : kWhite);
    }

    void diamond(Vec2 centre, int radius, Color color) {
        for (int row = -radius; row <= radius; ++row) {
            const int half = radius - std::abs(row);
            box({centre.x - corner_.x - half, centre.y - corner_.y + row}, 2 * half + 1, 1, color);
        }
    }

    void drawHints() {
        const Progress& now = game_.progress();
        const bool fresh = game_.world().tick() - now.reachedTick < 420;
        if (now.stage < Explore) {
            diamond(along(kGoals[Treasure].target, {0, 2}, std::sin(time_ * 2)), 6, kPink);
            diamond(along(kGoals.at(now.stage).target, {0, 2}, std::sin(time_ * 5)), 2, kGreen);
        } else if (fresh) {
            centredText("THE HEART IS YOURS!", 30, kGold, 3);
            const auto seconds = std::to_string(now.reachedTick / scree::kTicksPerSecond);
            centredText(seconds + " SECONDS, DEATHS: " + std::to_string(now.deaths), 52, kWhite);
        }
        centredText(kGoals.at(now.stage).hint, 5, fresh ? kGold : kWhite);
        const std::string keys = "A D: WALK   W: JUMP   MOUSE: DIG, BOMB   F: FLAME   R: BACK   ";
        centredText(keys + "GOLD: " + std::to_string(now.gold), 172, {150, 150, 165});
        const Vec2 head = along(game_.chest(), {corner_.x + 8, corner_.y + 12}, -1);
        if (now.health < 1) box(head, 16 * now.health, 1.5, kRed);
        if (now.air < 1) box({head.x, head.y - 2}, 16 * now.air, 1.5, kBlue);
    }

    const Game& game_;
    std::shared_ptr<SDL_Window> window_ =
        own(SDL_CreateWindow("Delve", kCentred, kCentred, 1280, 720, SDL_WINDOW_RESIZABLE),
            SDL_DestroyWindow);
    std::shared_ptr<SDL_Renderer> renderer_ =
        own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer);
    std::shared_ptr<SDL_Texture> texture_ =
        own(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                              kWidth, kHeight),
            SDL_DestroyTexture);
    std::vector<Color> pixels_ = std::vector<Color>(kWidth * kHeight);
    std::vector<std::uint8_t> glow_ = std::vector<std::uint8_t>(kWidth * kHeight);
    Vec2 camera_, corner_;  // The middle of the view, and its top left with the shake.
    Point mouse_{kViewWidth, kViewHeight / 2};
    double shake_ = 0, time_ = 0;  // cells, seconds
};

}  // namespace

void playInWindow(std::filesystem::path store) {
    // Without a display, SDL falls back on a driver that shows nothing.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_GetCurrentVideoDriver() == std::string("offscreen")) {
        throw std::runtime_error("no display to open a window on; --scripted needs none");
    }
    const auto folder = [] { return own<void>(SDL_GetPrefPath("scree", "delve"), SDL_free); };
    if (store.empty()) store = static_cast<char*>(folder().get()) + std::string("delve.screedb");
    Game game(store, SDL_GetPerformanceCounter());  // Other caves in each new store.
    Window window(game);
    constexpr Uint64 kMaxLag = 6;  // Ticks. After a longer stall the game does not catch up.
    for (Uint64 done = 0;; SDL_Delay(1)) {
        const Uint64 due = SDL_GetTicks64() * scree::kTicksPerSecond / 1000;
        if (done == due) continue;
        for (done = due - std::min(due - done, kMaxLag); done < due; ++done) {
            const std::optional<Input> input = window.read();
            if (!input) return game.save();
            game.tick(*input);
            window.follow();
        }
        window.draw();
    }
}
