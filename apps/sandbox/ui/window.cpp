#include "sandbox/ui/window.hpp"

#include <SDL_error.h>
#include <SDL_hints.h>
#include <SDL_render.h>
#include <SDL_timer.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string_view>

#include "sandbox/ui/theme.hpp"
#include "sandbox/ui/x11_scale.hpp"

namespace scree::sandbox {
namespace {

/// Before scaling. The default shows the showcase at three pixels a cell.
constexpr Point kDefaultSize{1776, 940};
/// This size shows it at two pixels a cell.
constexpr Point kModestSize{1280, 720};
constexpr Point kLeastSize{760, 480};

Error sdlError(const std::string& what) {
    return {what + ": " + SDL_GetError()};
}

Status startVideo() {
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Windows would otherwise enlarge the picture by blurring it.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Or else the software renderer would turn to OpenGL to show its frames.
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    const bool started = SDL_VideoInit(nullptr) == 0;
    // With no display, SDL falls back on drivers that show nothing.
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    const bool blind = driver == "offscreen" || driver == "dummy" || driver == "evdev";
    if (started && (!blind || SDL_getenv("SDL_VIDEODRIVER") != nullptr)) return {};
    return Error{
        "there is no display to open a window on; check DISPLAY or WAYLAND_DISPLAY, or film a "
        "scene without one: scree run showcase --gif showcase.gif"};
}

Point sizeFor(float scale) {
    SDL_Rect room{0, 0, kModestSize.x, kModestSize.y};
    SDL_GetDisplayUsableBounds(0, &room);
    const auto scaled = [scale](int length) {
        return static_cast<int>(static_cast<float>(length) * scale);
    };
    const bool roomy = room.w >= scaled(kDefaultSize.x) && room.h >= scaled(kDefaultSize.y + 40);
    const Point size = roomy ? kDefaultSize : kModestSize;
    return {std::min(scaled(size.x), room.w), std::min(scaled(size.y), room.h)};
}

SDL_Rect toSdl(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

}  // namespace

double secondsNow() {
    return static_cast<double>(SDL_GetPerformanceCounter()) /
           static_cast<double>(SDL_GetPerformanceFrequency());
}

void Texture::Destroy::operator()(SDL_Texture* texture) const {
    SDL_DestroyTexture(texture);
}

Status Texture::update(Window& window, const imaging::Image& image) {
    return update(window, image, std::array{Rect{0, 0, image.width, image.height}});
}

Status Texture::update(Window& window, const imaging::Image& image, std::span<const Rect> changed) {
    const std::array all{Rect{0, 0, image.width, image.height}};
    if (!texture_ || size_ != Point{image.width, image.height}) {
        size_ = {image.width, image.height};
        texture_.reset(SDL_CreateTexture(window.renderer(), SDL_PIXELFORMAT_RGBA32,
                                         SDL_TEXTUREACCESS_STATIC, size_.x, size_.y));
        if (!texture_) return sdlError("cannot make a texture");
        changed = all;
    }
    const int pitch = image.width * static_cast<int>(sizeof(Color));
    for (const Rect rect : changed) {
        const SDL_Rect part = toSdl(rect);
        if (SDL_UpdateTexture(handle(), &part, &image.at(rect.x, rect.y), pitch) != 0) {
            return sdlError("cannot update a texture");
        }
    }
    return {};
}

void Texture::setSmooth(bool smooth) {
    if (!texture_) return;
    SDL_SetTextureScaleMode(handle(), smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
}

Result<std::unique_ptr<Window>> Window::open(const WindowDef& def) {
    std::unique_ptr<Window> window(new Window);
    ImGui::CreateContext();
    if (const Status started = startVideo(); !started) return started.error();
    window->chosenScale_ = def.uiScale;
#ifdef SCREE_HAS_X11
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") window->displayScale_ = x11Scale();
#endif
    const Point size = def.size.value_or(sizeFor(def.uiScale.value_or(window->displayScale_)));
    if (def.software || !window->create(size, false)) {
        if (!def.software) {
            std::fprintf(stderr, "scree-sandbox: drawing in software, as OpenGL failed: %s\n",
                         SDL_GetError());
        }
        if (!window->create(size, true)) return sdlError("cannot open a window");
    }
    SDL_SetWindowMinimumSize(window->window_, kLeastSize.x, kLeastSize.y);
    SDL_ShowWindow(window->window_);

    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // Blinking would need frames while nothing happens.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    return window;
}

bool Window::create(Point size, bool software) {
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    window_ = SDL_CreateWindow("Scree sandbox", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                               size.x, size.y, software ? flags : flags | SDL_WINDOW_OPENGL);
    if (window_ == nullptr) return false;
    renderer_ = SDL_CreateRenderer(
        window_, -1,
        software ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    SDL_RendererInfo info{};
    if (renderer_ == nullptr || SDL_GetRendererInfo(renderer_, &info) != 0) return false;
    software_ = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    return true;
}

Window::~Window() {
    fonts_ = {};
    ImGui::DestroyContext();
    if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_VideoQuit();
}

float Window::pixelsPerPoint() const {
    int points = 0;
    int pixels = 0;
    SDL_GetWindowSize(window_, &points, nullptr);
    SDL_GetRendererOutputSize(renderer_, &pixels, nullptr);
    return points > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(points) : 1;
}

/// Returns the interface's scale, lowered if the window is too small for it.
float Window::wantedScale() const {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float room = std::min(size.x / kLeastSize.x, size.y / kLeastSize.y);
    const float wanted = chosenScale_.value_or(displayScale_ * pixelsPerPoint());
    return std::min(wanted, std::max(std::floor(room * 4) / 4, 0.75F));
}

Status Window::applyScale(float scale) {
    scale_ = scale;
    applyTheme(scale);
    // SDL's own triangles have corners on whole pixels, which turns soft edges into blots.
    ImGui::GetStyle().AntiAliasedFill = !software_;
    ImGui::GetStyle().AntiAliasedLines = !software_;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* pixels = nullptr;
    Point size;
    atlas.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
    imaging::Image image(size.x, size.y);
    std::memcpy(image.pixels.data(), pixels, image.pixels.size() * sizeof(Color));
    if (Status uploaded = fonts_.update(*this, image); !uploaded) return uploaded;
    SDL_SetTextureBlendMode(fonts_.handle(), SDL_BLENDMODE_BLEND);
    fonts_.setSmooth(!software_);
    atlas.SetTexID(fonts_.handle());
    return {};
}

Status Window::beginFrame() {
    ImGuiIO& io = ImGui::GetIO();
    Point size;
    SDL_GetRendererOutputSize(renderer_, &size.x, &size.y);
    io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    const double now = secondsNow();
    io.DeltaTime = static_cast<float>(std::clamp(now - lastFrame_, 1e-4, 1.0));
    lastFrame_ = now;
    if (const float scale = wantedScale(); scale != scale_) {
        if (Status applied = applyScale(scale); !applied) return applied;
    }
    ImGui::NewFrame();
    return {};
}

void Window::endFrame(const Backdrop& backdrop) {
    ImGui::Render();
    SDL_RenderSetClipRect(renderer_, nullptr);
    SDL_SetRenderDrawColor(renderer_, kVoid.r, kVoid.g, kVoid.b, 255);
    SDL_RenderClear(renderer_);
    if (backdrop.texture != nullptr) {
        const SDL_Rect from = toSdl(backdrop.from);
        const SDL_Rect to = toSdl(backdrop.to);
        SDL_RenderCopy(renderer_, backdrop.texture, &from, &to);
    }
    drawInterface();
    SDL_RenderPresent(renderer_);
}

void Window::drawInterface() {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span(data.CmdLists, data.CmdListsCount)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4 box = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y),
                                static_cast<int>(box.z - box.x), static_cast<int>(box.w - box.y)};
            if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
            SDL_RenderSetClipRect(renderer_, &clip);
            const ImDrawVert& first = list->VtxBuffer.Data[command.VtxOffset];
            constexpr int kStride = sizeof(ImDrawVert);
            SDL_RenderGeometryRaw(
                renderer_, static_cast<SDL_Texture*>(command.GetTexID()), &first.pos.x, kStride,
                reinterpret_cast<const SDL_Color*>(&first.col), kStride, &first.uv.x, kStride,
                list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                list->IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount),
                sizeof(ImDrawIdx));
        }
    }
}

void Window::setTitle(const std::string& title) {
    if (title == title_) return;
    title_ = title;
    SDL_SetWindowTitle(window_, title.c_str());
}

void Window::toggleFullScreen() {
    const bool full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window_, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

double Window::frameSeconds() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return 1.0 / std::max(mode.refresh_rate, kTicksPerSecond);
}

bool Window::minimised() const {
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
}

}  // namespace scree::sandbox
