#include "sandbox/ui/app.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <tuple>
#include <utility>

#include "common/process.hpp"
#include "sandbox/play/step_clock.hpp"
#include "sandbox/ui/navigator.hpp"
#include "sandbox/ui/panels.hpp"

namespace scree::sandbox {
namespace {

constexpr double kPollSeconds = 0.25;
/// ImGui settles a new window's size and focus over this many frames.
constexpr int kSettlingFrames = 3;
/// While ticks change nothing in view, the counters are redrawn this often.
constexpr double kQuietFrameSeconds = 1;
constexpr int kMostSlowdown = 8;

/// The loop. It sleeps until there is an event, a tick or a file to see to, and draws a frame only
/// if something looks different.
class App {
public:
    explicit App(const Options& options) : desk_{.options = options, .paused = options.paused} {}

    Status run();
    /// Finishes the GIF and saves any edits, when there is no way to ask.
    Status abandon() {
        filming_.finish();
        return navigator_.finished() ? Status{} : navigator_.rescue();
    }

private:
    Workspace& workspace() const { return navigator_.workspace(); }
    bool ticking() const { return !navigator_.inDialog() && workspace().wantsTicks(); }
    Status turn(InputQueue& events);
    Input awaitInput(InputQueue& events);
    void runTicks();
    void measureRate(double now, bool ticked);
    bool needsFrame();
    Status drawFrame(const Input& input);
    void takeKeys(const Input& input);
    void perform(Command command);

    Desk desk_;
    Filming filming_{desk_};
    Navigator navigator_{desk_, filming_};
    StepClock clock_;
    bool wasTicking_ = false;
    int framesOwed_ = kSettlingFrames;
    int framesDeaf_ = 0;  ///< Events wait while a dialog or a field takes the focus.
    double lastFrame_ = 0;
    double nextPoll_ = 0;
    double rateSince_ = 0;
    int rateTicks_ = 0;
};

Status App::run() {
    // This comes before the window opens, so that a bad argument is reported at once.
    if (Status opened = navigator_.open(desk_.options.scene); !opened) return opened;
    const Options& options = desk_.options;
    Result<std::unique_ptr<Window>> window =
        Window::open({options.size, options.uiScale, options.software});
    if (!window) return window.error();
    desk_.window = *std::move(window);
    process::catchRequestsToEnd();
    if (workspace().document() != nullptr) {
        desk_.notices.tell("Drag to pour sand. The right button erases, and Space pauses.",
                           Icon::Brush);
    }
    InputQueue events;
    while (!navigator_.finished() && !process::askedToEnd()) {
        if (Status turned = turn(events); !turned) return turned;
    }
    return {};
}

Input App::awaitInput(InputQueue& events) {
    // A little faster than the display, so that this never makes a frame miss it.
    const double soonest = lastFrame_ + desk_.window->frameSeconds() * 0.9;
    std::this_thread::sleep_for(std::chrono::duration<double>(soonest - secondsNow()));
    if (framesDeaf_ > 0) {
        --framesDeaf_;
        return {.any = true};
    }
    const double wake = ticking() ? std::min(nextPoll_, clock_.nextTick()) : nextPoll_;
    return events.take(framesOwed_ > 0 ? 0 : wake - secondsNow(), desk_.window->pixelsPerPoint());
}

Status App::turn(InputQueue& events) {
    const Input input = awaitInput(events);
    const double began = secondsNow();
    if (input.any) framesOwed_ = kSettlingFrames;
    if (began >= nextPoll_) {
        nextPoll_ = began + kPollSeconds;
        if (!navigator_.inDialog()) workspace().pollFiles();
    }
    runTicks();

    const auto scene = [&] { return std::tuple(&workspace(), navigator_.dialog()); };
    const auto before = scene();
    if (needsFrame()) {
        lastFrame_ = began;
        if (Status drawn = drawFrame(input); !drawn) return drawn;
        events.showCursor();
    }
    filming_.addFrame(workspace());

    if (input.closed) desk_.queue.push_back(Command::Quit);
    for (const Command command : std::exchange(desk_.queue, {})) perform(command);
    for (const std::string& file : input.dropped) navigator_.openOrAlarm(file);
    navigator_.afterFrame();
    if (scene() != before) framesDeaf_ = kSettlingFrames;
    desk_.window->setTitle(navigator_.name() + (navigator_.modified() ? "*" : "") +
                           (desk_.paused ? " (paused)" : "") + " - Scree sandbox");
    return {};
}

void App::runTicks() {
    const bool ticks = ticking();
    if (std::exchange(wasTicking_, ticks) != ticks) {
        clock_.restart(secondsNow());
        framesOwed_ = std::max(framesOwed_, 1);
    }
    if (ticks) {
        clock_.run(desk_.paused ? 1 : desk_.slowdown, secondsNow, [&] {
            workspace().tick(!desk_.paused);
            if (desk_.paused) return;
            filming_.countTick();
            ++rateTicks_;
        });
    }
    measureRate(secondsNow(), ticks && !desk_.paused);
}

void App::measureRate(double now, bool ticked) {
    if (ticked && now - rateSince_ < 1) return;
    desk_.ticksPerSecond = rateTicks_ / (now - rateSince_);
    desk_.lagging = ticked && desk_.ticksPerSecond + 2 < 0.9 * kTicksPerSecond / desk_.slowdown;
    rateSince_ = now;
    rateTicks_ = 0;
}

bool App::needsFrame() {
    if (desk_.notices.changed()) framesOwed_ = kSettlingFrames;
    if (framesOwed_ > 0) {
        --framesOwed_;
        return true;
    }
    if (desk_.window->minimised()) return false;
    return workspace().refresh() || navigator_.dialogChanged() ||
           (wasTicking_ && secondsNow() - lastFrame_ > kQuietFrameSeconds);
}

Status App::drawFrame(const Input& input) {
    if (Status begun = desk_.window->beginFrame(); !begun) return begun;
    takeKeys(input);
    const Document* document = workspace().document();
    const Layout layout = layOut(document != nullptr);
    drawTopBar(desk_, layout.top, document, filming_.seconds());
    const Backdrop backdrop = workspace().draw(layout, navigator_.inDialog() ? Input{} : input);
    if (desk_.notices.draw(layout.view)) desk_.queue.push_back(Command::Restart);
    navigator_.drawDialog(input);
    desk_.window->endFrame(backdrop);
    return {};
}

void App::takeKeys(const Input& input) {
    const bool typing = ImGui::GetIO().WantTextInput;
    for (const KeyPress press : input.keys) {
        const std::optional<Command> command = commandFor(press);
        const bool leaves = command == Command::Cancel || command == Command::Quit;
        if (navigator_.inDialog() || typing) {
            if (leaves || (command == Command::Help && !typing)) desk_.queue.push_back(*command);
        } else if (command) {
            desk_.queue.push_back(*command);
        } else if (const std::optional<Tool> tool = toolFor(press)) {
            desk_.tools.tool = *tool;
        }
    }
}

void App::perform(Command command) {
    framesOwed_ = kSettlingFrames;
    if (command >= Command::Normal && command <= Command::Stress) {
        desk_.lens =
            static_cast<Lens>(static_cast<int>(command) - static_cast<int>(Command::Normal));
    } else if (command == Command::Pause) {
        desk_.paused = !desk_.paused;
    } else if (command == Command::Step) {
        desk_.paused = true;
        workspace().tick(true);
        filming_.countTick();
    } else if (command == Command::SlowDown) {
        desk_.slowdown = desk_.slowdown == kMostSlowdown ? 1 : 2 * desk_.slowdown;
    } else if (command == Command::Timings) {
        desk_.timings = !desk_.timings;
    } else if (command == Command::FullScreen) {
        desk_.window->toggleFullScreen();
    } else if (command == Command::Screenshot) {
        filming_.screenshot(workspace(), navigator_.name());
    } else if (command == Command::Record && filming_.seconds()) {
        filming_.finish();
    } else if (command == Command::Record) {
        filming_.start(workspace(), navigator_.name());
    } else {
        if (command == Command::Search) framesDeaf_ = kSettlingFrames;
        workspace().perform(command);
        navigator_.perform(command);
    }
}

App* playing = nullptr;

/// Runs if the process exits from inside the loop. Whatever ended it reports the error.
void abandonPlay() {
    if (playing != nullptr) std::ignore = std::exchange(playing, nullptr)->abandon();
}

}  // namespace

Status play(const Options& options) {
    App app(options);
    playing = &app;
    std::atexit(abandonPlay);  // Xlib calls exit() if the display goes away.
    Status played;
    try {
        played = app.run();
    } catch (...) {
        abandonPlay();
        throw;
    }
    const Status abandoned = std::exchange(playing, nullptr)->abandon();
    return played ? abandoned : played;
}

}  // namespace scree::sandbox
