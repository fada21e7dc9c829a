#include "sandbox/ui/palette.hpp"

#include <algorithm>
#include <cctype>
#include <cfloat>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <scree/files.hpp>

#include "imaging/image.hpp"

namespace scree::sandbox {
namespace {

constexpr std::array kGroups{"BASICS", "POWDERS", "LIQUIDS", "GASES", "SOLIDS", "OF THIS SCENE"};
/// By State.
constexpr std::array kStateNames{"solid", "powder", "liquid", "gas"};
constexpr std::array<std::size_t, 4> kGroupOfState{4, 1, 2, 3};
/// The materials that a newcomer wants first, which are in sight without scrolling.
constexpr auto kBasics = std::to_array<std::string_view>(
    {"sand", "water", "stone", "wood", "fire", "lava", "oil", "gunpowder", "plant", "wall"});

using Group = std::vector<const MaterialDef*>;

/// Basics come in their own order, and the rest by name.
std::pair<std::size_t, std::string_view> orderOf(const MaterialDef* material) {
    return {std::ranges::find(kBasics, material->name) - kBasics.begin(), material->name};
}

std::size_t groupOf(const MaterialDef& material) {
    if (orderOf(&material).first < kBasics.size()) return 0;
    static const MaterialSet kBuiltIn = builtinMaterials();
    if (std::ranges::count(kBuiltIn.materials, material.name, &MaterialDef::name) == 0) {
        return kGroups.size() - 1;
    }
    return kGroupOfState[static_cast<std::size_t>(material.state)];
}

bool mentions(std::string_view text, std::string_view query) {
    const auto folded = [](unsigned char c) { return c == '_' ? ' ' : std::tolower(c); };
    return query.empty() || !std::ranges::search(text, query, {}, folded, folded).empty();
}

/// Higher is better, and 0 is no match.
int rank(const MaterialDef& material, std::string_view query) {
    if (mentions(material.name, query)) {
        if (material.name.size() == query.size()) return 4;
        return mentions(std::string_view(material.name).substr(0, query.size()), query) ? 3 : 2;
    }
    const auto tagged = [&](const std::string& tag) { return mentions(tag, query); };
    const bool related = mentions(kStateNames[static_cast<std::size_t>(material.state)], query) ||
                         std::ranges::any_of(material.tags, tagged);
    return related ? 1 : 0;
}

/// Beside the panel, so that it hides no other material.
void describe(const MaterialDef& def) {
    ImGui::SetNextWindowPos({ImGui::GetWindowPos().x - px(16), ImGui::GetItemRectMax().y},
                            ImGuiCond_Always, {1, 1});
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(displayName(def.name).c_str());
    std::string text = fmt::format("A {} of {:g} kg/m³",
                                   kStateNames[static_cast<std::size_t>(def.state)], def.density);
    const auto name = [](std::string into) {
        std::ranges::replace(into, '_', ' ');
        return into;
    };
    if (def.temperature) text += fmt::format(", at {:g} °C", *def.temperature);
    if (def.immovable) text += "\nCannot be moved or blasted";
    if (def.burn) {
        text += fmt::format("\n{} above {:g} °C", def.burn->blast > 0 ? "Explodes" : "Burns",
                            def.burn->above);
    }
    for (const auto& [change, side] : {std::pair{&def.heated, "above"}, {&def.cooled, "below"}}) {
        if (!*change) continue;
        text += fmt::format("\nTurns to {} {} {:g} °C", name((*change)->into), side,
                            (*change)->temperature);
    }
    if (def.crush) text += "\nIs crushed to " + name(def.crush->into);
    ImGui::TextDisabled("%s", text.c_str());
    ImGui::EndTooltip();
}

void choose(ToolSettings& settings, const MaterialDef& material) {
    settings.material = material.name;
    const Tool tool = settings.tool;
    const bool usesIt =
        tool == Tool::Line || tool == Tool::Rectangle || tool == Tool::Fill ||
        tool == Tool::Source ||
        (tool == Tool::Body && material.state == State::Solid && !material.immovable);
    if (!usesIt) settings.tool = Tool::Brush;
}

void drawChip(ToolSettings& settings, const MaterialDef& material, ImVec2 size, bool chosen) {
    const Pad chip = pad(material.name.c_str(), size, chosen);
    if (!ImGui::IsItemVisible()) return;
    drawSwatch(chip.area.corner + ImVec2{px(4), px(4)}, size.y - 2 * px(4), material);
    const ImVec2 at{chip.area.corner.x + size.y + px(2), chip.area.middle().y};
    const float room = chip.area.end().x - at.x;
    std::string name = displayName(material.name);
    const Font font = sizeOf(name).x > room ? Font::Small : Font::Text;
    if (sizeOf(name, font).x > room) {
        while (name.size() > 1 && sizeOf(name + "…", font).x > room) name.pop_back();
        name += "…";
    }
    drawText(at, name, chosen ? kAccent : kInk, font, {0, 0.5F});
    if (ImGui::IsItemHovered()) describe(material);
    if (chip.clicked) choose(settings, material);
}

void drawGroup(ToolSettings& settings, const char* title, const Group& group,
               std::string_view chosen) {
    if (group.empty()) return;
    ImGui::Dummy({1, px(20)});
    drawText(ImGui::GetItemRectMin() + ImVec2{px(4), px(5)}, title, kDimInk, Font::Small);
    const ImVec2 size{std::floor(ImGui::GetContentRegionAvail().x / 2) - px(1), px(26)};
    for (std::size_t i = 0; i < group.size(); ++i) {
        if (i % 2 == 1) ImGui::SameLine();
        drawChip(settings, *group[i], size, group[i]->name == chosen);
    }
}

}  // namespace

std::string displayName(std::string_view name) {
    std::string shown(name);
    std::ranges::replace(shown, '_', ' ');
    if (!shown.empty()) {
        shown[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(shown[0])));
    }
    return shown;
}

void drawSwatch(ImVec2 corner, float side, const MaterialDef& material) {
    constexpr std::array kShades{0.5, -0.6, 0.1, -0.3, 0.9, -0.9, 0.3, -0.1, 0.6};
    const auto edge = [side](int third) {
        return std::round(side * static_cast<float>(third) / 3);
    };
    for (int i = 0; i < 9; ++i) {
        const double shade = kShades[i] * material.grain;
        const Color toward = shade > 0 ? Color{255, 255, 255} : Color{0, 0, 0};
        const Color color =
            imaging::mix(material.color, toward, static_cast<int>(std::abs(shade) * 170));
        ImGui::GetWindowDrawList()->AddRectFilled(corner + ImVec2{edge(i % 3), edge(i / 3)},
                                                  corner + ImVec2{edge(i % 3 + 1), edge(i / 3 + 1)},
                                                  packed(color));
    }
    // So that coal shows on a dark panel.
    ImGui::GetWindowDrawList()->AddRect(corner, corner + ImVec2{side, side}, packed(kInk, 30));
}

/// Returns whether Enter was pressed.
bool Palette::drawSearch() {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(30), px(6)});
    const bool entered = ImGui::InputTextWithHint(
        "##search", "Find a material", query_.data(), query_.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    drawIcon(ImGui::GetItemRectMin() + ImVec2{px(15), ImGui::GetItemRectSize().y / 2}, Icon::Search,
             kDimInk);
    return entered;
}

void Palette::draw(ToolSettings& settings, const World& world) {
    const bool entered = drawSearch();
    std::array<Group, kGroups.size()> groups;
    const MaterialDef* best = nullptr;
    int bestRank = 0;
    for (const MaterialDef& material : world.materials().materials) {
        const int own = rank(material, query_.data());
        if (own > 0) groups[groupOf(material)].push_back(&material);
        if (own <= bestRank) continue;
        best = &material;
        bestRank = own;
    }
    if (entered && best != nullptr && query_[0] != 0) {
        choose(settings, *best);
        query_ = {};
    }

    ImGui::SetCursorPos(ImGui::GetCursorPos() - ImVec2{px(4), px(4)});
    ImGui::BeginChild("materials", {ImGui::GetContentRegionAvail().x + px(6), 0});
    if (best == nullptr) label(" No material matches.", kDimInk);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(1), px(1)});
    const std::string_view chosen = world.materialName(paintOf(world, settings));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        std::ranges::sort(groups[i], {}, orderOf);
        drawGroup(settings, kGroups[i], groups[i], chosen);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

}  // namespace scree::sandbox
