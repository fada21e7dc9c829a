// What fills the window: a 2D world or a 3D scene.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sandbox/play/canvas.hpp"
#include "sandbox/play/options.hpp"
#include "sandbox/ui/commands.hpp"
#include "sandbox/ui/notices.hpp"
#include "sandbox/ui/window.hpp"

namespace scree::sandbox {

/// What lasts from one scene to the next.
struct Desk {
    Options options;
    std::unique_ptr<Window> window;
    Notices notices;
    ToolSettings tools;
    Lens lens = Lens::Normal;
    bool paused = false;
    int slowdown = 1;
    bool timings = false;
    bool lagging = false;        ///< Whether ticks fell behind in the last second.
    double ticksPerSecond = 0;   ///< As measured.
    std::vector<Command> queue;  ///< Carried out when the frame is done.
};

/// The window, shared out.
struct Layout {
    Area top;
    Area rail;  ///< Of no width in a 3D scene.
    Area side;
    Area view;
    Area transport;
    Area status;
};

class Workspace {
public:
    Workspace() = default;
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    virtual ~Workspace() = default;

    /// Null in a 3D scene.
    virtual Document* document() { return nullptr; }
    /// Whether leaving it would lose work.
    virtual bool modified() const = 0;

    /// Whether ticks would do anything.
    virtual bool wantsTicks() const = 0;
    /// While paused, only a held tool acts, unless `step` is set.
    virtual void tick(bool step) = 0;
    /// Reloads what has changed on disk.
    virtual void pollFiles() = 0;
    virtual Status addMaterials(const std::filesystem::path& file) = 0;
    /// Carries out a command that is its own, and ignores any other.
    virtual void perform(Command /*command*/) {}

    /// Brings its texture up to date, and returns whether the view looks different.
    virtual bool refresh() = 0;
    /// Draws all but the top bar, and takes the pointer's input.
    virtual Backdrop draw(const Layout& layout, const Input& input) = 0;
    /// What is in view, without the interface. `longestSide` is a wish, in pixels.
    virtual Result<imaging::Picture> picture(int longestSide) = 0;
};

/// These do not touch the desk's window until the workspace is first drawn.
Result<std::unique_ptr<Workspace>> openWorldWorkspace(const std::string& scene, Desk& desk);
Result<std::unique_ptr<Workspace>> openStoreWorkspace(const std::string& scene, Desk& desk);
Result<std::unique_ptr<Workspace>> openWeatherWorkspace(const std::string& scene, Desk& desk);

}  // namespace scree::sandbox
