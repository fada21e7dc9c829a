#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "sandbox/ui/panels.hpp"

namespace scree::sandbox {
namespace {

constexpr std::array kLensNames{"Normal", "Heat", "Pressure", "Chunks", "Meshes", "Stress"};
constexpr std::array kSpeedNames{"1×", "½", "¼", "⅛"};
constexpr float kButton = 30;

Command commandOf(Lens lens) {
    return static_cast<Command>(static_cast<int>(Command::Normal) + static_cast<int>(lens));
}

void menuItem(Desk& desk, Command command, bool enabled = true, bool checked = false) {
    const CommandInfo& info = infoOf(command);
    if (ImGui::MenuItem(info.name, info.keys, checked, enabled)) desk.queue.push_back(command);
}

struct Look {
    bool enabled = true;
    bool chosen = false;
    std::string name;  ///< Replaces the command's.
};

void commandButton(Desk& desk, Command command, Icon icon, const Look& look = {}) {
    const CommandInfo& info = infoOf(command);
    const Pad button = pad(info.name, {px(kButton), px(kButton)}, look.chosen, look.enabled);
    drawIcon(button.area.middle(), icon, button.ink);
    tooltip(look.name.empty() ? info.name : look.name, info.keys);
    if (button.clicked) desk.queue.push_back(command);
    ImGui::SameLine(0, px(2));
}

/// If it returns true, finish with ImGui::EndPopup().
bool beginMenu(const char* name) {
    const Pad button = pad(name, {sizeOf(name).x + px(20), px(kButton)}, ImGui::IsPopupOpen(name));
    const bool wandered = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup) &&
                          ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopupId) &&
                          !ImGui::IsPopupOpen(name);
    drawText(button.area.middle(), name, button.ink, Font::Text, {0.5F, 0.5F});
    if (ImGui::IsItemClicked() || wandered) ImGui::OpenPopup(name);
    ImGui::SameLine(0, 0);
    ImGui::SetNextWindowPos({button.area.corner.x, button.area.end().y + px(6)});
    if (!ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove)) return false;
    if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) ImGui::CloseCurrentPopup();
    return true;
}

void drawFileMenu(Desk& desk, bool flat, bool recording) {
    if (!beginMenu("File")) return;
    for (const Command command :
         {Command::Gallery, Command::New, Command::Open, Command::Restart}) {
        menuItem(desk, command);
    }
    ImGui::Separator();
    menuItem(desk, Command::Save, flat);
    menuItem(desk, Command::SaveAs, flat);
    menuItem(desk, Command::Screenshot);
    menuItem(desk, Command::Record, true, recording);
    ImGui::Separator();
    menuItem(desk, Command::Quit);
    ImGui::EndPopup();
}

void drawViewMenu(Desk& desk, bool flat) {
    if (!beginMenu("View")) return;
    for (std::size_t i = 0; i < kLensNames.size(); ++i) {
        const auto lens = static_cast<Lens>(i);
        menuItem(desk, commandOf(lens), flat, flat && desk.lens == lens);
    }
    ImGui::Separator();
    menuItem(desk, Command::Timings, flat, flat && desk.timings);
    for (const Command command : {Command::ZoomIn, Command::ZoomOut, Command::Fit}) {
        menuItem(desk, command, flat);
    }
    ImGui::Separator();
    menuItem(desk, Command::FullScreen);
    if (ImGui::BeginMenu("Interface size")) {
        Window& window = *desk.window;
        if (ImGui::MenuItem("Automatic", nullptr, !window.uiScale())) window.setUiScale({});
        for (const float scale : {1.0F, 1.25F, 1.5F, 2.0F, 3.0F}) {
            const std::string name = fmt::format("{:.0f}%", scale * 100);
            if (ImGui::MenuItem(name.c_str(), nullptr, window.uiScale() == scale)) {
                window.setUiScale(scale);
            }
        }
        ImGui::EndMenu();
    }
    menuItem(desk, Command::Help);
    ImGui::EndPopup();
}

/// A heap of grains, and the name.
void drawLogo() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float grain = px(4);
    for (int x = 0; x < 5; ++x) {
        for (int y = 0; y < std::array{2, 4, 3, 2, 1}[x]; ++y) {
            const ImVec2 at = corner + ImVec2{px(6) + grain * static_cast<float>(x),
                                              px(19) - grain * static_cast<float>(y)};
            const Color color = imaging::mix(kAccent, {226, 110, 70}, (x * 3 + y * 5) % 4 * 70);
            ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2{grain, grain}, packed(color));
        }
    }
    drawText(corner + ImVec2{px(34), px(kButton) / 2}, "Scree", kInk, Font::Title, {0, 0.5F});
    ImGui::Dummy({px(46) + sizeOf("Scree", Font::Title).x, px(kButton)});
    ImGui::SameLine(0, 0);
}

void drawGalleryButton(Desk& desk) {
    const Pad button = pad("gallery", {sizeOf("Scenes").x + px(44), px(kButton)});
    const float y = button.area.middle().y;
    drawIcon({button.area.corner.x + px(18), y}, Icon::Gallery, kAccent);
    drawText({button.area.corner.x + px(34), y}, "Scenes", button.ink, Font::Text, {0, 0.5F});
    tooltip("The built-in scenes", infoOf(Command::Gallery).keys);
    if (button.clicked) desk.queue.push_back(Command::Gallery);
    ImGui::SameLine(0, 0);
}

/// Puts a control of the usual height in line with the buttons.
void lowerToMiddle(float top) {
    ImGui::SetCursorPosY(top + std::floor((px(kButton) - ImGui::GetFrameHeight()) / 2));
}

std::optional<std::uint64_t> drawScrubber(const History& history, float width) {
    const float text = px(56);
    const Area area{ImGui::GetCursorScreenPos(), {std::max(width - text, px(40)), px(kButton)}};
    ImGui::InvisibleButton("scrubber", area.size);
    const bool live = ImGui::IsItemHovered() || ImGui::IsItemActive();
    const float knob = px(live ? 7 : 6);
    const float right = area.end().x - px(8);
    const float perTick = (area.size.x - px(16)) / kRewindTicks;
    const auto xOf = [&](std::uint64_t ticks) {
        return std::round(right - perTick * static_cast<float>(std::min(ticks, kRewindTicks)));
    };
    const float y = area.middle().y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto track = [&](std::uint64_t from, std::uint64_t to, ImU32 color) {
        list.AddRectFilled({xOf(from), y - px(2)}, {xOf(to), y + px(2)}, color, px(2));
    };
    track(kRewindTicks, 0, packed(kRaised));
    track(history.ticksKept(), 0, packed(kFaintInk));
    track(history.ticksKept(), history.ticksBack(), packed(kAccent, 170));
    list.AddCircleFilled({xOf(history.ticksBack()), y}, knob, packed(kAccent));
    if (history.ticksBack() == 0) tooltip("Drag back through the last ten seconds");

    const double back = static_cast<double>(history.ticksBack()) / kTicksPerSecond;
    drawText({area.end().x + px(4), y}, back > 0 ? fmt::format("−{:.2f} s", back) : "now",
             back > 0 ? kAccent : kDimInk, Font::Small, {0, 0.5F});
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsItemActivated() && !(ImGui::IsItemActive() && io.MouseDelta.x != 0)) return {};
    return static_cast<std::uint64_t>(std::max(0.0F, (right - io.MousePos.x) / perTick));
}

}  // namespace

Layout layOut(bool withRail) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float top = px(42);
    const float rail = withRail ? px(60) : 0;
    const float side = px(withRail ? 256 : 300);
    const float transport = px(42);
    const float status = px(26);
    const float middle = screen.x - rail - side;
    const float body = screen.y - top - status;
    return {.top = {{}, {screen.x, top}},
            .rail = {{0, top}, {rail, body}},
            .side = {{screen.x - side, top}, {side, body}},
            .view = {{rail, top}, {middle, body - transport}},
            .transport = {{rail, top + body - transport}, {middle, transport}},
            .status = {{0, top + body}, {screen.x, status}}};
}

void drawTopBar(Desk& desk, Area area, const Document* document, std::optional<double> recorded) {
    const bool flat = document != nullptr;
    beginPanel("top", area, {px(10), px(6)}, ImGuiWindowFlags_NoScrollbar);
    drawLogo();
    drawFileMenu(desk, flat, recorded.has_value());
    drawViewMenu(desk, flat);
    drawGalleryButton(desk);

    const float buttons = area.size.x - px(8) - (flat ? 4.0F : 3.0F) * px(kButton + 2);
    const float free = buttons - ImGui::GetCursorPosX() - px(16);
    const float lenses = std::min(px(370), free);
    if (flat) {
        ImGui::SetCursorPosX(std::clamp(std::floor((area.size.x - lenses) / 2),
                                        ImGui::GetCursorPosX(), buttons - lenses));
        lowerToMiddle(px(6));
        ImGui::BeginGroup();
        segments("lens", kLensNames, desk.lens, lenses);
        ImGui::EndGroup();
    }
    if (recorded && free > lenses + px(260)) {
        drawText({buttons - px(8), area.middle().y}, fmt::format("Recording {:.1f} s", *recorded),
                 kAlarm, Font::Small, {1, 0.5F});
    }
    ImGui::SetCursorPos({buttons, px(6)});
    ImGui::BeginGroup();
    commandButton(desk, Command::Record, recorded ? Icon::Stop : Icon::Film,
                  {true, recorded.has_value(), recorded ? "Finish the GIF" : ""});
    commandButton(desk, Command::Screenshot, Icon::Camera);
    if (flat) commandButton(desk, Command::Timings, Icon::Chart, {true, desk.timings});
    commandButton(desk, Command::Help, Icon::Keyboard);
    ImGui::EndGroup();
    ImGui::End();
}

std::optional<std::uint64_t> drawTransport(Desk& desk, Area area, const Document* document) {
    const History* history =
        document != nullptr && document->history().budget() > 0 ? &document->history() : nullptr;
    beginPanel("transport", area, {px(8), px(6)}, ImGuiWindowFlags_NoScrollbar);
    if (history != nullptr) {
        commandButton(desk, Command::StepBack, Icon::StepBack,
                      {history->ticksBack() < history->ticksKept()});
    }
    commandButton(desk, Command::Pause, desk.paused ? Icon::Play : Icon::Pause,
                  {true, desk.paused, desk.paused ? "Play" : "Pause"});
    commandButton(desk, Command::Step, Icon::Step);

    const float speeds = ImGui::GetCursorPosX() + px(8);
    ImGui::SetCursorPosX(speeds);
    lowerToMiddle(px(6));
    int halvings = std::countr_zero(static_cast<unsigned>(desk.slowdown));
    ImGui::BeginGroup();
    if (segments("speed", kSpeedNames, halvings, px(120))) desk.slowdown = 1 << halvings;
    ImGui::EndGroup();
    tooltip(infoOf(Command::SlowDown).name, infoOf(Command::SlowDown).keys);

    std::optional<std::uint64_t> scrubbed;
    if (history != nullptr) {
        const float buttons = area.size.x - px(8) - 2 * px(kButton + 2);
        ImGui::SetCursorPos({speeds + px(130), px(6)});
        scrubbed = drawScrubber(*history, buttons - ImGui::GetCursorPosX());
        ImGui::SetCursorPos({buttons, px(6)});
        ImGui::BeginGroup();
        const auto look = [](const char* verb, std::string_view edit) {
            return Look{!edit.empty(), false, edit.empty() ? "" : verb + std::string(edit)};
        };
        commandButton(desk, Command::Undo, Icon::Undo, look("Undo ", history->undoLabel()));
        commandButton(desk, Command::Redo, Icon::Redo, look("Redo ", history->redoLabel()));
        ImGui::EndGroup();
    }
    ImGui::End();
    return scrubbed;
}

std::string describeClock(const Desk& desk, bool asleep) {
    if (desk.paused) return "Paused";
    if (asleep) return "Asleep";
    return desk.lagging ? fmt::format("Slowed to {:.0f} ticks/s", desk.ticksPerSecond) : "Running";
}

}  // namespace scree::sandbox
