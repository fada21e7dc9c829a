#include <algorithm>
#include <utility>

#include <SDL.h>

#include "base/os.hpp"
#include "sandbox/play/capture.hpp"
#include "sandbox/play/driving.hpp"
#include "sandbox/play/rects.hpp"
#include "sandbox/play/scene_files.hpp"
#include "sandbox/ui/palette.hpp"
#include "sandbox/ui/panels.hpp"
#include "sandbox/ui/readouts.hpp"
#include "sandbox/ui/world_overlay.hpp"

namespace scree::sandbox {
namespace {

constexpr float kKeyPan = 12;  ///< pixels a tick
constexpr double kSecondsPerAutosave = 5;

class WorldWorkspace final : public Workspace {
public:
    WorldWorkspace(Desk& desk, SceneFiles files, std::unique_ptr<Document> document,
                   std::optional<Vec2> middle = {})
        : desk_(desk),
          files_(std::move(files)),
          document_(std::move(document)),
          firstMiddle_(middle) {}

    Document* document() override { return document_.get(); }
    bool modified() const override { return document_->modified(); }
    bool wantsTicks() const override {
        return gesture_ || tapped_ != Stick{} || (!desk_.paused && !document_->asleep());
    }
    void tick(bool step) override;
    void pollFiles() override;
    Status addMaterials(const std::filesystem::path& file) override {
        return files_.addMaterials(file, *document_);
    }
    void perform(Command command) override;
    bool refresh() override;
    Backdrop draw(const Layout& layout, const Input& input) override;
    Result<imaging::Picture> picture(int longestSide) override;

private:
    World& world() const { return document_->world(); }
    Vec2 inView(Vec2 pixel) const { return {pixel.x - view_.corner.x, pixel.y - view_.corner.y}; }
    Vec2 pointer() const { return inView({ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y}); }
    void announce(Reload reload);
    void takeWheel();
    void takeButtons(const Input& input);
    void press(ImGuiMouseButton button);
    void resizeBrush(int notches);
    void rewind(std::uint64_t ticks);
    Backdrop backdrop();

    Desk& desk_;
    SceneFiles files_;
    std::unique_ptr<Document> document_;
    std::optional<Vec2> firstMiddle_;  ///< Of the view, until it has a size.
    double lastAutosave_ = secondsNow();
    Viewport viewport_;
    Area view_;
    Canvas canvas_;
    Texture texture_;
    Palette palette_;
    Timings timings_;

    std::optional<Gesture> gesture_;
    std::optional<ImGuiMouseButton> held_;  ///< It pans, unless there is a gesture.
    float wheel_ = 0;                       ///< A touchpad turns it by less than a notch.
    Stick stick_;
    Stick tapped_;            ///< As stick_, but kept until a tick has seen it.
    bool following_ = false;  ///< The view follows a character from a key until the next click.

    struct Drawn {
        std::uint64_t changes = 0;
        Rect cells;
        double zoom = 0;
        Lens lens = Lens::Normal;
        bool operator==(const Drawn&) const = default;
    };
    Drawn drawn_;
    std::vector<CharacterState> drawnCharacters_;
};

void WorldWorkspace::tick(bool step) {
    const Stick stick = std::exchange(tapped_, stick_);
    if (gesture_ && (step || !gesture_->grip()) && !desk_.notices.check(gesture_->hold())) {
        gesture_.reset();
    }
    const std::optional<CharacterState> avatar = step ? steerAvatar(world(), stick) : std::nullopt;
    std::optional<Vec2> player;
    if (step) player = avatar ? avatar->position : driveWheels(world(), stick);
    if (!player) {
        viewport_.pan({-1.0 * px(kKeyPan) * stick.x, -1.0 * px(kKeyPan) * stick.y});
    } else {
        following_ = !held_ && (following_ || stick != Stick{});
        if (following_) viewport_.follow(*player);
    }
    if (!step) return;
    document_->step();
    timings_.addTick(world());
}

void WorldWorkspace::pollFiles() {
    if (secondsNow() - lastAutosave_ >= kSecondsPerAutosave) {
        lastAutosave_ = secondsNow();
        document_->autosave();
    }
    if (const std::optional<Error> fault = document_->takeFault()) desk_.notices.alarm(*fault);
    const Result<Reload> reload = files_.poll(*document_);
    if (!reload) {
        desk_.notices.alarm(reload.error());
        return;
    }
    if (*reload != Reload::Nothing) announce(*reload);
    desk_.notices.warn(files_.takeWarnings());
}

void WorldWorkspace::announce(Reload reload) {
    canvas_.invalidate();
    desk_.notices.dismiss();
    if (reload == Reload::Withheld) {
        desk_.notices.offerRestart(
            "The scene has changed on disk, but you have edited this world.");
    } else if (reload == Reload::Scene) {
        perform(Command::Cancel);
        desk_.notices.tell("Reloaded the scene");
    } else {
        desk_.notices.tell("Reloaded the materials");
    }
}

void WorldWorkspace::resizeBrush(int notches) {
    ToolSettings& tools = desk_.tools;
    const bool blast = tools.tool == Tool::Blast;
    int& radius = blast ? tools.blastRadius : tools.radius;
    radius = std::clamp(radius + notches * (1 + radius / 6), blast ? kMinBlastRadius : 0,
                        blast ? kMaxToolBlastRadius : kMaxBrushRadius);
}

void WorldWorkspace::rewind(std::uint64_t ticks) {
    if (document_->history().budget() == 0) return;
    desk_.paused = true;
    desk_.notices.check(document_->rewind(ticks));
}

void WorldWorkspace::perform(Command command) {
    switch (command) {
        case Command::Undo:
            desk_.notices.check(document_->undo());
            break;
        case Command::Redo:
            desk_.notices.check(document_->redo());
            break;
        case Command::StepBack:
            rewind(document_->history().ticksBack() + 1);
            break;
        case Command::Cancel:
            break;
        case Command::ZoomIn:
        case Command::ZoomOut:
            viewport_.zoomAbout(viewport_.middlePixel(), command == Command::ZoomIn ? 1 : -1);
            return;
        case Command::Fit: {
            const Vec2 middle = viewport_.toWorld(viewport_.middlePixel());
            viewport_.fit();
            if (!world().def().bounds) viewport_.centreOn(middle);
            return;
        }
        case Command::Smaller:
        case Command::Larger:
            resizeBrush(command == Command::Larger ? 1 : -1);
            return;
        case Command::Search:
            palette_.focusSearch();
            return;
        default:
            return;
    }
    // The edit that a gesture was adding to is over.
    gesture_.reset();
    held_.reset();
}

void WorldWorkspace::takeWheel() {
    const ImGuiIO& io = ImGui::GetIO();
    wheel_ += io.MouseWheel;
    const auto notches = static_cast<int>(wheel_);
    if (notches == 0) return;
    wheel_ -= static_cast<float>(notches);
    if (io.KeyCtrl) {
        resizeBrush(notches);
    } else {
        viewport_.zoomAbout(pointer(), notches);
    }
}

void WorldWorkspace::press(ImGuiMouseButton button) {
    const Vec2 at = viewport_.toWorld(pointer());
    if (button == ImGuiMouseButton_Left && ImGui::GetIO().KeyShift) {
        const MaterialId picked = world().materialAt(cellOf(at));
        if (picked != kEmpty) desk_.tools.material = world().materialName(picked);
        return;
    }
    held_ = button;
    if (button == ImGuiMouseButton_Middle) return;
    Result<Gesture> begun =
        Gesture::begin(*document_, desk_.tools, at, button == ImGuiMouseButton_Right);
    if (!begun) {
        desk_.notices.check(begun.error());
    } else if (begun->settings().tool != Tool::Grab || begun->grip()) {
        gesture_ = *std::move(begun);
        if (gesture_->grip() && desk_.paused) {
            desk_.notices.tell("Things move only while the world plays. Press Space.", Icon::Info);
        }
    }
}

void WorldWorkspace::takeButtons(const Input& input) {
    if (!held_) {
        for (const ImGuiMouseButton button :
             {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
            if (ImGui::IsItemClicked(button)) press(button);
        }
        return;
    }
    if (gesture_) {
        for (const Vec2 pixel : input.trail) {
            desk_.notices.check(gesture_->moveTo(viewport_.toWorld(inView(pixel))));
        }
    } else {
        viewport_.pan({ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y});
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    }
    if (ImGui::IsMouseDown(*held_)) return;
    if (gesture_) desk_.notices.check(gesture_->finish(viewport_.visible()));
    perform(Command::Cancel);
}

bool WorldWorkspace::refresh() {
    const Rect cells = viewport_.visible();
    if (cells == Rect{} || firstMiddle_) return false;
    document_->lookAt(cells);
    const Drawn now{document_->changes(), cells, viewport_.zoom(), desk_.lens};
    if (now == drawn_) return false;
    const bool moved = std::exchange(drawn_, now).cells != cells;

    const double start = secondsNow();
    const Result<std::vector<Rect>> changed = canvas_.update(world(), cells, now.zoom, now.lens);
    const Status uploaded =
        changed ? texture_.update(*desk_.window, canvas_.image(), *changed) : changed.error();
    if (!uploaded) {
        desk_.notices.alarm(uploaded.error());
        return false;
    }
    timings_.addDrawing((secondsNow() - start) * 1000);
    const bool walked = std::exchange(drawnCharacters_, world().characters()) != drawnCharacters_;
    return moved || walked || !changed->empty() || (now.lens == Lens::Chunks && !world().atRest());
}

Backdrop WorldWorkspace::backdrop() {
    const int step = canvas_.step();
    const Rect region = canvas_.region();
    const Rect cells = intersect(alignOut(viewport_.visible(), step), region);
    const auto onScreen = [&](int x, int y) {
        const Vec2 pixel = viewport_.toPixel({1.0 * x, 1.0 * y});
        return cellOf({pixel.x + view_.corner.x + 0.5, pixel.y + view_.corner.y + 0.5});
    };
    const Point first = onScreen(cells.x, cells.y);
    const Point last = onScreen(cells.x + cells.width, cells.y + cells.height);
    texture_.setSmooth(viewport_.zoom() * step < 1);
    return {texture_.handle(),
            {(cells.x - region.x) / step, (cells.y - region.y) / step, cells.width / step,
             cells.height / step},
            {first.x, first.y, last.x - first.x, last.y - first.y}};
}

Backdrop WorldWorkspace::draw(const Layout& layout, const Input& input) {
    stick_ = input.stick;
    if (stick_ != Stick{} || !input.keys.empty()) tapped_ = stick_;
    drawToolRail(desk_.tools, layout.rail);
    beginPanel("side", layout.side, {px(12), px(10)});
    drawToolOptions(desk_.tools, world());
    palette_.draw(desk_.tools, world());
    ImGui::End();
    if (const auto ticks = drawTransport(desk_, layout.transport, document_.get())) rewind(*ticks);

    view_ = layout.view;
    viewport_.frame(static_cast<int>(view_.size.x), static_cast<int>(view_.size.y),
                    world().def().bounds);
    if (const auto middle = std::exchange(firstMiddle_, std::nullopt)) viewport_.centreOn(*middle);
    beginView(view_);
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) takeWheel();
    takeButtons(input);
    refresh();

    std::optional<Point> cell;
    if (hovered) cell = cellOf(viewport_.toWorld(pointer()));
    const WorldOverlay overlay(world(), viewport_, view_);
    overlay.drawWorld(desk_.lens, desk_.tools.tool);
    if (gesture_) overlay.drawGesture(*gesture_);
    if (cell && !held_) overlay.drawCursor(desk_.tools, *cell);
    drawLegend(desk_.lens, world(), view_);
    if (desk_.timings) timings_.draw(*document_, view_);
    ImGui::End();

    if (cell && !holds(viewport_.visible(), *cell)) cell.reset();
    drawStatusBar(desk_, layout.status, *document_, cell, viewport_.zoom());
    return backdrop();
}

Result<imaging::Picture> WorldWorkspace::picture(int longestSide) {
    // Zoomed far out, it takes the middle of the view.
    const Rect all = viewport_.visible();
    const Point middle{all.x + all.width / 2, all.y + all.height / 2};
    const Rect cells = intersect(all, grow({middle.x, middle.y}, longestSide));
    const int scale = std::max(1, longestSide / std::max({cells.width, cells.height, 1}));
    return pictureOf(world(), cells, desk_.lens, scale);
}

Result<std::filesystem::path> findCave() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath("", "scree"), SDL_free);
    if (!folder)
        return Error{std::string("there is no folder to keep the cave in: ") + SDL_GetError()};
    return os::pathOf(folder.get()) / "cave.screedb";
}

}  // namespace

Result<std::unique_ptr<Workspace>> openStoreWorkspace(const std::string& scene, Desk& desk) {
    const Result<std::filesystem::path> file = scene == kCaveScene ? findCave() : os::pathOf(scene);
    if (!file) return file.error();
    const LoadOptions& load = desk.options.load;
    // A blank world stands in for the scene, so that material files apply and reload as usual.
    SceneFiles files(kBlankScene, desk.options.materials, load);
    const Result<World> blank = files.load();
    if (!blank) return blank.error();
    // A game's store keeps the materials that the game gave it.
    const bool ours = scene == kCaveScene || !desk.options.materials.empty();
    Result<Stream> stream =
        Stream::open(*file, {.world = {.seed = load.seed.value_or(1)},
                             .materials = ours ? blank->materials() : MaterialSet{},
                             .generator = caveGenerator(),
                             .execution = load.execution});
    if (!stream) return stream.error();
    const Rect last = stream->areas().empty() ? Rect{} : stream->areas().front();
    const Vec2 middle{last.x + last.width / 2.0, last.y + last.height / 2.0};
    return {std::make_unique<WorldWorkspace>(
        desk, std::move(files), std::make_unique<Document>(*std::move(stream)), middle)};
}

Result<std::unique_ptr<Workspace>> openWorldWorkspace(const std::string& scene, Desk& desk) {
    SceneFiles files(scene, desk.options.materials, desk.options.load);
    Result<World> world = files.load();
    if (!world) return world.error();
    auto document = std::make_unique<Document>(*std::move(world), desk.options.historyBytes);
    return {std::make_unique<WorldWorkspace>(desk, std::move(files), std::move(document))};
}

}  // namespace scree::sandbox
