#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/os.hpp"
#include "common/scene_argument.hpp"
#include "sandbox/play/file_watch.hpp"
#include "sandbox/ui/panels.hpp"
#include "sandbox/weather/weather_view.hpp"
#include "scene3d/scene3d_files.hpp"

namespace scree::sandbox {
namespace {

Result<WeatherView> load(const std::string& scene, const LoadOptions& options) {
    Result<scene3d::Scene3dDef> def = namesFile(os::pathOf(scene))
                                          ? scene3d::loadScene3d(os::pathOf(scene))
                                          : scene3d::loadBuiltinScene3d(scene);
    if (!def) return def.error();
    def->seed = options.seed.value_or(def->seed);
    return WeatherView::create(*std::move(def), options.execution);
}

class WeatherWorkspace final : public Workspace {
public:
    WeatherWorkspace(Desk& desk, std::string scene, WeatherView view)
        : desk_(desk), scene_(std::move(scene)), view_(std::move(view)) {
        watchFiles();
    }

    bool modified() const override { return view_.edited(); }
    bool wantsTicks() const override { return !desk_.paused; }

    void tick(bool step) override {
        const Status stepped = step ? view_.step() : Status{};
        if (stepped) return;
        desk_.notices.alarm(stepped.error());
        desk_.paused = true;
    }

    void pollFiles() override {
        if (!std::exchange(warned_, true)) desk_.notices.warn(view_.scene3d().def().warnings);
        if (watch_.poll().empty()) return;
        Result<WeatherView> fresh = load(scene_, desk_.options.load);
        if (!fresh) {
            desk_.notices.alarm(fresh.error());
            return;
        }
        if (view_.edited()) {
            desk_.notices.offerRestart(
                "The scene has changed on disk, but you have changed its emitters.");
            return;
        }
        view_ = *std::move(fresh);
        watchFiles();
        drawnSize_ = {};
        warned_ = false;
        desk_.notices.dismiss();
        desk_.notices.tell("Reloaded the scene");
    }

    Status addMaterials(const std::filesystem::path& file) override {
        return Error{file.string() + ": holds materials, which only a 2D world can use"};
    }

    bool refresh() override {
        if (size_.x <= 0 || size_.y <= 0 || (size_ == drawnSize_ && !view_.needsRedraw())) {
            return false;
        }
        drawnSize_ = size_;
        Result<imaging::Image> image = view_.draw(size_.x, size_.y);
        if (image) image_ = std::move(*image);
        const Status shown = image ? texture_.update(*desk_.window, image_) : image.error();
        if (!shown) desk_.notices.alarm(shown.error());
        texture_.setSmooth(true);
        fresh_ = true;
        return static_cast<bool>(shown);
    }

    Backdrop draw(const Layout& layout, const Input& /*input*/) override {
        beginPanel("weather", layout.side, {px(12), px(10)});
        view_.drawPanel();
        ImGui::End();
        drawTransport(desk_, layout.transport, nullptr);
        drawStatus(layout.status);

        const Area area = layout.view;
        size_ = {static_cast<int>(area.size.x), static_cast<int>(area.size.y)};
        beginView(area);
        view_.handleInput(area.size.x, area.size.y);
        ImGui::End();
        // Drawing is slow, so it is done once a frame at most.
        if (!fresh_) refresh();
        fresh_ = false;
        return {
            texture_.handle(),
            {0, 0, image_.width, image_.height},
            {static_cast<int>(area.corner.x), static_cast<int>(area.corner.y), size_.x, size_.y}};
    }

    Result<imaging::Picture> picture(int /*longestSide*/) override {
        if (image_.pixels.empty()) return Error{"there is no picture of this scene yet"};
        return imaging::Picture{image_};
    }

private:
    void watchFiles() {
        std::vector<std::filesystem::path> files = view_.scene3d().def().modelFiles;
        if (namesFile(os::pathOf(scene_))) files.push_back(os::pathOf(scene_));
        watch_.watchOnly(files);
    }

    void drawStatus(Area area) const {
        beginPanel("status", area, {}, ImGuiWindowFlags_NoScrollbar);
        drawText({px(12), area.middle().y}, view_.scene3d().def().description, kDimInk, Font::Small,
                 {0, 0.5F});
        drawText({area.end().x - px(12), area.middle().y},
                 fmt::format("{}    {:.1f} s", describeClock(desk_, false), view_.scene3d().time()),
                 desk_.paused || desk_.lagging ? kAccent : kDimInk, Font::Small, {1, 0.5F});
        ImGui::End();
    }

    Desk& desk_;
    std::string scene_;
    WeatherView view_;
    FileWatch watch_;
    imaging::Image image_;
    Texture texture_;
    Point size_;
    Point drawnSize_;
    bool warned_ = false;  ///< Whether the last load's warnings have been shown.
    bool fresh_ = false;   ///< Whether image_ has yet to be shown.
};

}  // namespace

Result<std::unique_ptr<Workspace>> openWeatherWorkspace(const std::string& scene, Desk& desk) {
    Result<WeatherView> view = load(scene, desk.options.load);
    if (!view) return view.error();
    return {std::make_unique<WeatherWorkspace>(desk, scene, *std::move(view))};
}

}  // namespace scree::sandbox
