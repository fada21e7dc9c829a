#include "sandbox/ui/input.hpp"

#include <SDL_clipboard.h>
#include <SDL_events.h>
#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

namespace scree::sandbox {
namespace {

constexpr auto kNamedKeys = std::to_array<std::pair<ImGuiKey, SDL_Keycode>>({
    {ImGuiKey_Tab, SDLK_TAB},
    {ImGuiKey_LeftArrow, SDLK_LEFT},
    {ImGuiKey_RightArrow, SDLK_RIGHT},
    {ImGuiKey_UpArrow, SDLK_UP},
    {ImGuiKey_DownArrow, SDLK_DOWN},
    {ImGuiKey_PageUp, SDLK_PAGEUP},
    {ImGuiKey_PageDown, SDLK_PAGEDOWN},
    {ImGuiKey_Home, SDLK_HOME},
    {ImGuiKey_End, SDLK_END},
    {ImGuiKey_Insert, SDLK_INSERT},
    {ImGuiKey_Delete, SDLK_DELETE},
    {ImGuiKey_Backspace, SDLK_BACKSPACE},
    {ImGuiKey_Space, SDLK_SPACE},
    {ImGuiKey_Enter, SDLK_RETURN},
    {ImGuiKey_Escape, SDLK_ESCAPE},
    {ImGuiKey_KeyPadEnter, SDLK_KP_ENTER},
    {ImGuiKey_A, SDLK_a},
    {ImGuiKey_C, SDLK_c},
    {ImGuiKey_V, SDLK_v},
    {ImGuiKey_X, SDLK_x},
    {ImGuiKey_Y, SDLK_y},
    {ImGuiKey_Z, SDLK_z},
});

const char* readClipboard(void* /*unused*/) {
    static std::string text;  // ImGui keeps no copy.
    char* held = SDL_GetClipboardText();
    text = held;
    SDL_free(held);
    return text.c_str();
}

void applyKey(const SDL_KeyboardEvent& event, Input& input) {
    ImGuiIO& io = ImGui::GetIO();
    const bool down = event.state == SDL_PRESSED;
    io.KeysDown[event.keysym.scancode] = down;
    io.KeyCtrl = (event.keysym.mod & KMOD_CTRL) != 0;
    io.KeyShift = (event.keysym.mod & KMOD_SHIFT) != 0;
    io.KeyAlt = (event.keysym.mod & KMOD_LALT) != 0;
    if (down) input.keys.push_back({event.keysym.sym, io.KeyCtrl, io.KeyShift, event.repeat != 0});
}

void applyButton(const SDL_MouseButtonEvent& event) {
    constexpr std::array<Uint8, 3> kButtons{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    const auto* const button = std::ranges::find(kButtons, event.button);
    if (button == kButtons.end()) return;
    ImGui::GetIO().MouseDown[button - kButtons.begin()] = event.state == SDL_PRESSED;
}

Stick stickOf(const std::set<int>& keys) {
    const auto held = [&](SDL_Keycode letter, SDL_Keycode arrow) {
        return keys.contains(letter) || keys.contains(arrow) ? 1 : 0;
    };
    return {held(SDLK_d, SDLK_RIGHT) - held(SDLK_a, SDLK_LEFT),
            held(SDLK_s, SDLK_DOWN) - held(SDLK_w, SDLK_UP)};
}

}  // namespace

InputQueue::InputQueue()
    : cursors_{SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_ARROW),
               SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_IBEAM),
               SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_SIZEALL),
               SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_HAND)} {
    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [name, key] : kNamedKeys) {
        const SDL_Scancode code = SDL_GetScancodeFromKey(key);
        io.KeyMap[name] = code == SDL_SCANCODE_UNKNOWN ? -1 : code;
    }
    io.GetClipboardTextFn = readClipboard;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    SDL_EventState(SDL_DROPFILE, SDL_ENABLE);
}

InputQueue::~InputQueue() {
    for (SDL_Cursor* cursor : cursors_) SDL_FreeCursor(cursor);
}

Input InputQueue::take(double seconds, float pixelsPerPoint) {
    Input input;
    SDL_PumpEvents();
    if (seconds > 0) SDL_WaitEventTimeout(nullptr, static_cast<int>(std::ceil(seconds * 1000)));
    SDL_Event event;
    while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1) {
        // A widget must learn that the pointer is over it before it can be clicked.
        if (event.type == SDL_MOUSEBUTTONDOWN && !input.trail.empty()) break;
        SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
        input.any = input.any || event.type != SDL_POLLSENTINEL;
        if (!apply(event, pixelsPerPoint, input)) break;
    }
    input.stick = stickOf(held_);
    // A held key moves the view in every frame.
    input.any = input.any || input.stick != Stick{};
    return input;
}

/// Returns whether this frame can take more events.
bool InputQueue::apply(const SDL_Event& event, float pixelsPerPoint, Input& input) {
    ImGuiIO& io = ImGui::GetIO();
    const auto point = [&](int x, int y) {
        io.MousePos = {static_cast<float>(x) * pixelsPerPoint,
                       static_cast<float>(y) * pixelsPerPoint};
        input.trail.push_back({io.MousePos.x, io.MousePos.y});
    };
    switch (event.type) {
        case SDL_QUIT:
            input.closed = true;
            return false;
        case SDL_MOUSEMOTION:
            point(event.motion.x, event.motion.y);
            return true;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            point(event.button.x, event.button.y);
            applyButton(event.button);
            return false;
        case SDL_MOUSEWHEEL:
            io.MouseWheelH += event.wheel.preciseX;
            io.MouseWheel += event.wheel.preciseY;
            return true;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            applyKey(event.key, input);
            if (event.type == SDL_KEYUP) {
                held_.erase(event.key.keysym.sym);
            } else if (event.key.repeat == 0 && !io.KeyCtrl && !io.WantTextInput) {
                held_.insert(event.key.keysym.sym);
            }
            return event.key.repeat != 0;
        case SDL_TEXTINPUT:
            io.AddInputCharactersUTF8(event.text.text);
            return true;
        case SDL_DROPFILE:
        case SDL_DROPTEXT:
            if (event.type == SDL_DROPFILE) input.dropped.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
            return true;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown()) {
                io.MousePos = {-FLT_MAX, -FLT_MAX};
            }
            return true;
        default:
            return true;
    }
}

void InputQueue::showCursor() {
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    SDL_Cursor* cursor = cursors_[0];
    if (wanted == ImGuiMouseCursor_TextInput) cursor = cursors_[1];
    if (wanted == ImGuiMouseCursor_ResizeAll) cursor = cursors_[2];
    if (wanted == ImGuiMouseCursor_Hand) cursor = cursors_[3];
    if (cursor != nullptr && std::exchange(shown_, cursor) != cursor) SDL_SetCursor(cursor);
}

}  // namespace scree::sandbox
