#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "sandbox/play/avatar.hpp"

struct SDL_Cursor;
union SDL_Event;

namespace scree::sandbox {

struct KeyPress {
    int key = 0;  ///< An SDL_Keycode.
    bool ctrl = false;
    bool shift = false;
    bool repeat = false;
};

/// What happened in one frame, beyond what ImGui is told.
struct Input {
    bool any = false;
    bool closed = false;
    std::vector<KeyPress> keys;
    std::vector<Vec2> trail;  ///< Every place that the pointer passed, in pixels.
    std::vector<std::string> dropped;
    Stick stick;
};

/// Hands SDL's events to ImGui. ImGui sees only how things stand at each frame, so a frame takes
/// at most one change of a button or a key. Then none is lost or misplaced, however slow frames
/// are.
class InputQueue {
public:
    InputQueue();
    InputQueue(const InputQueue&) = delete;
    InputQueue& operator=(const InputQueue&) = delete;
    ~InputQueue();

    /// Waits up to `seconds` for the first event.
    Input take(double seconds, float pixelsPerPoint);
    /// Shows the cursor that ImGui asked for in this frame.
    void showCursor();

private:
    bool apply(const SDL_Event& event, float pixelsPerPoint, Input& input);

    std::array<SDL_Cursor*, 4> cursors_;
    SDL_Cursor* shown_ = nullptr;
    std::set<int> held_;  ///< Keys that are down, but for those of a shortcut or of text.
};

}  // namespace scree::sandbox
