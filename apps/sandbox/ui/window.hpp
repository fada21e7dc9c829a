// The window, its textures, and drawing ImGui into it. All lengths are in the screen's own pixels.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include <scree/result.hpp>

#include "imaging/image.hpp"

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace scree::sandbox {

/// Seconds on a clock that never goes back.
double secondsNow();

class Window;

/// It must not outlive its window.
class Texture {
public:
    /// Uploads the changed parts, or all of the image if that has a new size.
    Status update(Window& window, const imaging::Image& image, std::span<const Rect> changed);
    Status update(Window& window, const imaging::Image& image);
    /// Smooth blends neighbouring pixels. Otherwise they are crisp squares.
    void setSmooth(bool smooth);
    SDL_Texture* handle() const { return texture_.get(); }
    Point size() const { return size_; }

private:
    struct Destroy {
        void operator()(SDL_Texture* texture) const;
    };

    std::unique_ptr<SDL_Texture, Destroy> texture_;
    Point size_;
};

/// A part of a texture that is drawn behind the interface.
struct Backdrop {
    SDL_Texture* texture = nullptr;
    Rect from;
    Rect to;
};

struct WindowDef {
    std::optional<Point> size;
    std::optional<float> uiScale;
    bool software = false;
};

/// There can be one at a time. It owns SDL and the ImGui context.
class Window {
public:
    /// Without OpenGL it says so on standard error, and draws in software.
    static Result<std::unique_ptr<Window>> open(const WindowDef& def);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    Status beginFrame();
    void endFrame(const Backdrop& backdrop);

    void setTitle(const std::string& title);
    void toggleFullScreen();
    /// Unset, it follows the display.
    void setUiScale(std::optional<float> scale) { chosenScale_ = scale; }
    std::optional<float> uiScale() const { return chosenScale_; }
    /// Pixels to one of the units in which the system gives the pointer's place.
    float pixelsPerPoint() const;
    /// Seconds between the display's frames.
    double frameSeconds() const;
    bool minimised() const;
    SDL_Renderer* renderer() const { return renderer_; }

private:
    Window() = default;
    bool create(Point size, bool software);
    float wantedScale() const;
    Status applyScale(float scale);
    void drawInterface();

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    bool software_ = false;
    Texture fonts_;
    std::optional<float> chosenScale_;
    float displayScale_ = 1;  ///< Of a system that leaves scaling to programs, as X11 does.
    float scale_ = 0;
    double lastFrame_ = 0;
    std::string title_;
};

}  // namespace scree::sandbox
