#pragma once

#include <array>
#include <string>
#include <string_view>

#include "sandbox/play/tools.hpp"
#include "sandbox/ui/widgets.hpp"

namespace scree::sandbox {

/// "molten_iron" reads as "Molten iron".
std::string displayName(std::string_view name);
void drawSwatch(ImVec2 corner, float side, const MaterialDef& material);

/// A world's materials, in groups, with a search.
class Palette {
public:
    /// Fills the rest of the current window.
    void draw(ToolSettings& settings, const World& world);
    void focusSearch() { wantsFocus_ = true; }

private:
    bool drawSearch();

    std::array<char, 64> query_{};
    bool wantsFocus_ = false;
};

}  // namespace scree::sandbox
