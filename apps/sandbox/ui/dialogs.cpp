#include "sandbox/ui/dialogs.hpp"

#include <algorithm>
#include <array>

#include "sandbox/ui/commands.hpp"
#include "sandbox/ui/widgets.hpp"
#include "sandbox/weather/weather_view.hpp"

namespace scree::sandbox {
namespace {

void heading(const char* title) {
    ImGui::Dummy({1, px(6)});
    label(title, kAccent, Font::Bold);
}

void shortcut(std::string_view action, std::string_view keys) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, px(20)};
    const ImVec2 end = at + size;
    const float cap = std::max(sizeOf(keys, Font::Small).x + px(12), size.y);
    ImGui::GetWindowDrawList()->AddRectFilled({end.x - cap, at.y}, end, packed(kRaised), px(4));
    drawText({end.x - cap / 2, at.y + size.y / 2}, keys, kInk, Font::Small, {0.5F, 0.5F});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(2));
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + size.x - cap - px(6));
    ImGui::TextUnformatted(std::string(action).c_str());
    ImGui::PopTextWrapPos();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(2));
}

bool worksIn3d(Command command) {
    constexpr std::array kShared{Command::Pause,   Command::Step,       Command::SlowDown,
                                 Command::Restart, Command::FullScreen, Command::Help,
                                 Command::Gallery, Command::New,        Command::Open,
                                 Command::Record,  Command::Screenshot, Command::Quit};
    return std::ranges::count(kShared, command) > 0;
}

void listTopic(Topic topic, bool flat) {
    for (const CommandInfo& info : commands()) {
        if (info.topic == topic && (flat || worksIn3d(info.command)))
            shortcut(info.name, info.keys);
    }
}

void listPointer() {
    heading("Pointer");
    shortcut("Use the tool", "Left");
    shortcut("Erase or remove", "Right");
    shortcut("Pan", "Middle");
    shortcut("Zoom", "Wheel");
    shortcut("Brush size", "Ctrl+Wheel");
    shortcut("Pick a material", "Shift+Left");
    listTopic(Topic::Pointer, true);
    heading("Player, or else the view");
    shortcut("Walk", "A D  ← →");
    shortcut("Jump, swim up", "W  ↑");
    shortcut("Dive", "S  ↓");
}

}  // namespace

bool drawHelp(bool flat) {
    const bool open = beginDialog("Shortcuts", {px(flat ? 940 : 800), px(flat ? 496 : 400)});
    ImGui::BeginChild("list");
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {px(14), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, px(4)});
    const int columns = flat && ImGui::GetContentRegionAvail().x >= px(780) ? 4 : 2;
    if (ImGui::BeginTable("columns", columns)) {
        ImGui::TableNextColumn();
        if (flat) {
            listPointer();
            ImGui::TableNextColumn();
            heading("Tools");
            for (const ToolInfo& tool : tools()) shortcut(tool.name, tool.key);
        } else {
            heading("3D scene");
            for (const auto& entry : WeatherView::shortcuts()) shortcut(entry.action, entry.keys);
            heading("View");
            listTopic(Topic::View, flat);
        }
        ImGui::TableNextColumn();
        heading("Time");
        listTopic(Topic::Time, flat);
        heading("Files");
        listTopic(Topic::Files, flat);
        if (flat) {
            ImGui::TableNextColumn();
            heading("View");
            listTopic(Topic::View, flat);
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar(2);
    ImGui::EndChild();
    endDialog();
    return open;
}

Answer askAboutEdits(const std::string& name, bool quitting, bool canSave, const Input& input) {
    Answer answer =
        beginDialog(canSave ? "Save your changes?" : "Discard your changes?", {px(460), px(176)})
            ? Answer::None
            : Answer::Cancel;
    label("You have changed “" + name + "”. If you " + (quitting ? "quit" : "go on") +
              (canSave ? " without saving" : "") + ", those changes are lost.",
          kDimInk);
    const ImVec2 button{px(100), px(32)};
    const float bottom = ImGui::GetWindowHeight() - px(20) - button.y;
    ImGui::SetCursorPosY(bottom);
    const char* discard = canSave ? "Don’t save" : "Discard";
    if (ImGui::Button(discard, button)) answer = Answer::Discard;
    tooltip(discard, "Ctrl+D");
    ImGui::SameLine(ImGui::GetWindowWidth() - px(20) - button.x -
                    (canSave ? px(10) + button.x : 0));
    if (ImGui::Button("Cancel", button)) answer = Answer::Cancel;
    tooltip("Cancel", "Esc");
    if (canSave) {
        ImGui::SameLine();
        if (accentButton("Save", button)) answer = Answer::Save;
        tooltip("Save", "Enter");
    }
    endDialog();

    for (const KeyPress press : input.keys) {
        // Not plain D, which a player may still be walking with.
        if (press.key == 'd' && press.ctrl && !press.repeat) answer = Answer::Discard;
        if (press.key == '\r' && !press.repeat && canSave) answer = Answer::Save;
    }
    return answer;
}

}  // namespace scree::sandbox
