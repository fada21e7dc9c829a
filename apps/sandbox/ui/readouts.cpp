#include "sandbox/ui/readouts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "imaging/mesh_overlay.hpp"
#include "sandbox/ui/palette.hpp"
#include "sandbox/ui/panels.hpp"

namespace scree::sandbox {
namespace {

constexpr double kSmoothing = 0.05;  ///< The weight of the newest time.

void drawCard(Area area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(area.corner, area.end(), packed(kPanel, 232), px(8));
    list.AddRect(area.corner, area.end(), packed(kBorder), px(8));
}

void drawScale(const char* title, const imaging::ColorScale& scale, ImVec2 corner) {
    const float spacing = px(38);
    const auto spans = static_cast<float>(scale.stops.size() - 1);
    drawCard({corner, {spacing * spans + px(48), px(68)}});
    drawText(corner + ImVec2{px(12), px(8)}, title, kInk, Font::Small);
    ImVec2 at = corner + ImVec2{px(24), px(29)};
    for (std::size_t i = 0; i < scale.stops.size(); ++i, at.x += spacing) {
        drawText(at + ImVec2{0, px(16)}, std::to_string(scale.stops[i].value), kDimInk, Font::Small,
                 {0.5F, 0});
        if (i + 1 == scale.stops.size()) break;
        const ImU32 left = packed(scale.stops[i].color);
        const ImU32 right = packed(scale.stops[i + 1].color);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(at, at + ImVec2{spacing, px(12)}, left,
                                                            right, right, left);
    }
}

using Key = std::vector<std::pair<std::string, Color>>;

void drawKey(const Key& key, ImVec2 corner) {
    float width = px(10);
    for (const auto& entry : key) width += sizeOf(entry.first, Font::Small).x + px(30);
    drawCard({corner, {width, px(32)}});
    ImVec2 at = corner + ImVec2{px(12), px(11)};
    for (const auto& [name, color] : key) {
        ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2{px(10), px(10)}, packed(color));
        drawText(at + ImVec2{px(16), px(5)}, name, kInk, Font::Small, {0, 0.5F});
        at.x += sizeOf(name, Font::Small).x + px(30);
    }
}

Key meshKey() {
    Key key;
    for (const imaging::KeyEntry& entry : imaging::meshKey()) {
        std::string name;
        for (const char32_t capital : entry.label) name += static_cast<char>(capital - 'A' + 'a');
        key.emplace_back(displayName(name), entry.color);
    }
    return key;
}

void drawCell(const World& world, Point cell, ImVec2 at) {
    const MaterialId material = world.materialAt(cell);
    const auto field = [&](const std::string& text, Color color, float least) {
        drawText(at, text, color, Font::Small, {0, 0.5F});
        at.x += std::max(px(least), sizeOf(text, Font::Small).x + px(14));
    };
    field(fmt::format("{}, {}", cell.x, cell.y), kDimInk, 68);
    if (material != kEmpty) {
        drawSwatch(at - ImVec2{0, px(6)}, px(12), world.materials().materials[material - 1]);
    }
    at.x += px(18);
    field(material == kEmpty ? "Air" : displayName(world.materialName(material)), kInk, 84);
    field(fmt::format("{:.1f} °C", world.temperatureAt(cell)), kInk, 72);
    field(fmt::format("Pressure {:.1f}", world.pressureAt(cell)), kInk, 100);
    if (const auto body = world.body(world.bodyAt(cell).value_or(BodyId{}))) {
        field(fmt::format("Body of {} cells", body->cells), kDimInk, 0);
    }
}

}  // namespace

void drawLegend(Lens lens, const World& world, Area view) {
    const ImVec2 corner = view.corner + ImVec2{px(12), px(12)};
    if (lens == Lens::Heat) {
        drawScale("Temperature, in °C", viewOf(lens).colors, corner);
    } else if (lens == Lens::Pressure) {
        drawScale(world.def().pressure ? "Pressure, in cells of water" : "Pressure is off here",
                  viewOf(lens).colors, corner);
    } else if (lens == Lens::Stress) {
        drawScale("Stress, in % of what breaks it", viewOf(lens).colors, corner);
    } else if (lens == Lens::Meshes) {
        drawKey(meshKey(), corner);
    } else if (lens == Lens::Chunks) {
        drawKey({{fmt::format("Rows that the next tick visits, in {} chunks", world.awakeChunks()),
                  kGood}},
                corner);
    }
}

void drawStatusBar(const Desk& desk, Area area, const Document& document, std::optional<Point> cell,
                   double zoom) {
    beginPanel("status", area, {}, ImGuiWindowFlags_NoScrollbar);
    const ImVec2 left{area.corner.x + px(12), area.middle().y};
    if (cell) {
        drawCell(document.world(), *cell, left);
    } else {
        drawText(left, "Wheel zooms  ·  Middle button pans  ·  F1 lists every shortcut", kDimInk,
                 Font::Small, {0, 0.5F});
    }
    const ImVec2 right{area.end().x - px(12), left.y};
    const auto field = [&](const std::string& text, Color color, float inset) {
        drawText(right - ImVec2{px(inset), 0}, text, color, Font::Small, {1, 0.5F});
    };
    field(fmt::format("{:.3g}×", zoom), kDimInk, 0);
    drawText(right - ImVec2{px(116), 0}, fmt::format("Tick {}", document.world().tick()), kDimInk,
             Font::Small, {0, 0.5F});
    field(describeClock(desk, document.asleep()), desk.paused || desk.lagging ? kAccent : kDimInk,
          132);
    ImGui::End();
}

void Timings::addTick(const World& world) {
    const std::span<const StageTime> times = world.stageTimes();
    const double weight = stages_.empty() ? 1 : kSmoothing;
    stages_.resize(times.size());
    for (std::size_t i = 0; i < times.size(); ++i) {
        stages_[i].name = times[i].name;
        stages_[i].milliseconds += (times[i].milliseconds - stages_[i].milliseconds) * weight;
    }
}

void Timings::addDrawing(double milliseconds) {
    drawing_ += (milliseconds - drawing_) * kSmoothing;
}

void Timings::draw(const Document& document, Area view) const {
    const World& world = document.world();
    double total = 0;
    for (const Stage& stage : stages_) total += stage.milliseconds;
    constexpr double kMegabyte = 1 << 20;
    const std::array<std::pair<const char*, std::string>, 5> facts{{
        {"Drawing", fmt::format("{:.2f} ms", drawing_)},
        {"Awake chunks", std::to_string(world.awakeChunks())},
        {"Bodies", std::to_string(world.bodies().size())},
        {"Cells in flight", std::to_string(world.particleCount())},
        {"Rewind", fmt::format("{:.0f} of {:.0f} MB",
                               static_cast<double>(document.history().bytes()) / kMegabyte,
                               static_cast<double>(document.history().budget()) / kMegabyte)},
    }};

    const float line = px(18);
    const ImVec2 size{px(236), line * static_cast<float>(stages_.size() + facts.size()) + px(52)};
    const Area card{{view.end().x - size.x - px(12), view.corner.y + px(12)}, size};
    drawCard(card);
    ImVec2 at = card.corner + ImVec2{px(12), px(10)};
    const auto row = [&](std::string_view name, const std::string& value, Font font) {
        drawText(at, name, font == Font::Bold ? kInk : kDimInk, font);
        drawText({card.end().x - px(12), at.y}, value, kInk, font, {1, 0});
        at.y += line;
    };
    row("Tick", fmt::format("{:.2f} ms", total), Font::Bold);
    at.y += px(6);
    for (const Stage& stage : stages_) {
        const ImVec2 bar = at + ImVec2{px(92), px(5)};
        const auto share = static_cast<float>(total > 0 ? stage.milliseconds / total : 0);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(bar, bar + ImVec2{px(80), px(5)}, packed(kRaised));
        list.AddRectFilled(bar, bar + ImVec2{std::ceil(px(80) * share), px(5)}, packed(kAccent));
        row(displayName(stage.name), fmt::format("{:.2f}", stage.milliseconds), Font::Small);
    }
    at.y += px(10);
    for (const auto& [name, value] : facts) row(name, value, Font::Small);
}

}  // namespace scree::sandbox
