// The sandbox's 3D mode (docs/occlusion-scenes.md, "In the sandbox").
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <scree/execution.hpp>
#include <scree/result.hpp>

#include "imaging/image.hpp"
#include "scene3d/scene3d.hpp"

namespace scree::sandbox {

/// A 3D scene in play, with a camera to steer and emitters to change.
class WeatherView {
public:
    struct Shortcut {
        std::string_view keys;
        std::string_view action;
    };

    /// Runs the start of the scene's prewarm. The steps that follow hurry through the rest.
    static Result<WeatherView> create(scene3d::Scene3dDef def, const Execution& execution);
    WeatherView(WeatherView&& other) noexcept;
    WeatherView& operator=(WeatherView&& other) noexcept;
    ~WeatherView();

    /// Advances by 1/60 s.
    Status step();

    /// Adds ImGui widgets to the current window, which should be about 17 em wide.
    void drawPanel();
    /// Call right after an InvisibleButton that covers the view, and over the picture: it adds the
    /// emitter's handles to the window.
    void handleInput(float viewWidth, float viewHeight);

    /// Whether an emitter has been changed, and not reset.
    bool edited() const;

    /// Whether draw() would give another picture than it last did, at the same size.
    bool needsRedraw() const;
    /// The picture has the shape asked for, but may be smaller, especially while the camera moves.
    Result<imaging::Image> draw(int width, int height);

    static std::span<const Shortcut> shortcuts();

    const scene3d::Scene3d& scene3d() const;
    const scene3d::Camera& camera() const;

private:
    struct State;

    explicit WeatherView(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace scree::sandbox
