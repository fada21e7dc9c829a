// The few controls that every panel is made of.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sandbox/ui/theme.hpp"

namespace scree::sandbox {

/// A part of the window, in pixels.
struct Area {
    ImVec2 corner;
    ImVec2 size;

    ImVec2 end() const { return corner + size; }
    ImVec2 middle() const { return corner + size * 0.5F; }
};

/// A fixed window with a thin outline. Finish it with ImGui::End().
void beginPanel(const char* name, Area area, ImVec2 padding, ImGuiWindowFlags flags = 0);
/// A clear window, filled by an invisible button that takes the pointer. Finish with ImGui::End().
void beginView(Area area);
/// A card in the middle of a dimmed window, no larger than fits. Returns false once it is
/// dismissed, by its button or a click outside it. Either way, finish it with endDialog().
bool beginDialog(const char* title, ImVec2 size);
void endDialog();

ImVec2 sizeOf(std::string_view text, Font font = Font::Text);
/// Draws without taking room. `anchor` runs from (0, 0), the text's top left, to (1, 1).
void drawText(ImVec2 at, std::string_view text, Color color, Font font = Font::Text,
              ImVec2 anchor = {});
void drawIcon(ImVec2 middle, Icon icon, Color color);
/// Takes room, and wraps at the window's edge.
void label(std::string_view text, Color color = kInk, Font font = Font::Text);
/// Shows a tooltip for the last item while the pointer is over it.
void tooltip(std::string_view text, std::string_view keys = {});

struct Pad {
    Area area;
    bool clicked = false;
    Color ink;  ///< For what the caller draws on it.
};

/// A blank button, which shows only when it is hovered or chosen.
Pad pad(const char* id, ImVec2 size, bool chosen = false, bool enabled = true);
/// The button that a dialog suggests.
bool accentButton(const char* text, ImVec2 size = {});
/// Buttons side by side, of which one is chosen. Returns whether one was clicked.
bool segments(const char* id, std::span<const char* const> names, int& chosen, float width);

template <class Enum>
bool segments(const char* id, std::span<const char* const> names, Enum& chosen, float width) {
    int index = static_cast<int>(chosen);
    const bool clicked = segments(id, names, index, width);
    chosen = static_cast<Enum>(index);
    return clicked;
}

/// Puts a dim name at the start of the line, and gives the next item the rest of it.
void fieldName(const char* name);

}  // namespace scree::sandbox
