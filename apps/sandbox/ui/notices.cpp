#include "sandbox/ui/notices.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "sandbox/ui/window.hpp"

namespace scree::sandbox {
namespace {

constexpr double kLeastSeconds = 2.5;
constexpr double kLettersPerSecond = 25;  ///< of reading
constexpr std::size_t kMostWarningsShown = 3;

/// Begins a card that is as large as its icon and its text.
void beginCard(const char* name, Area view, bool top, Color color, ImGuiWindowFlags flags) {
    const float y = top ? view.corner.y + px(14) : view.end().y - px(14);
    ImGui::SetNextWindowPos({view.middle().x, y}, ImGuiCond_Always, {0.5F, top ? 0.0F : 1.0F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, packed(color, top ? 200 : 70));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
}

void drawMessage(const std::string& text, Icon icon, Color color, float widest) {
    const ImVec2 room{px(18), ImGui::GetFrameHeight()};
    drawIcon(ImGui::GetCursorScreenPos() + room * 0.5F, icon, color);
    ImGui::Dummy(room);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(std::min(widest, px(720)));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
}

}  // namespace

void Notices::tell(std::string text, Icon icon) {
    const double seconds = kLeastSeconds + static_cast<double>(text.size()) / kLettersPerSecond;
    passing_ = {std::move(text), icon, secondsNow() + seconds};
    changed_ = true;
}

bool Notices::check(const Status& status) {
    if (!status) tell(status.error().message, Icon::Warning);
    return static_cast<bool>(status);
}

void Notices::alarm(const Error& error) {
    if (staying_ && staying_->text == error.message) return;
    std::fprintf(stderr, "scree-sandbox: %s\n", error.message.c_str());
    staying_ = {error.message, Staying::Alarm};
    changed_ = true;
}

void Notices::warn(const std::vector<std::string>& warnings) {
    if (warnings.empty()) return;
    std::string text;
    for (std::size_t i = 0; i < warnings.size(); ++i) {
        std::fprintf(stderr, "scree-sandbox: %s\n", warnings[i].c_str());
        if (i < kMostWarningsShown) text += (i == 0 ? "" : "\n") + warnings[i];
    }
    if (warnings.size() > kMostWarningsShown) {
        text += "\nStandard error lists " + std::to_string(warnings.size() - kMostWarningsShown) +
                " more.";
    }
    if (staying_) return tell(std::move(text), Icon::Warning);
    staying_ = {std::move(text), Staying::Warning};
    changed_ = true;
}

void Notices::offerRestart(std::string text) {
    staying_ = {std::move(text), Staying::Offer};
    changed_ = true;
}

void Notices::dismiss() {
    changed_ = changed_ || staying_;
    staying_.reset();
}

bool Notices::changed() const {
    return changed_ || (passing_ && secondsNow() > passing_->until);
}

bool Notices::draw(Area view) {
    changed_ = false;
    if (passing_ && secondsNow() > passing_->until) passing_.reset();
    if (passing_) {
        const Color color = passing_->icon == Icon::Check ? kGood : kAccent;
        beginCard("passing", view, false, color, ImGuiWindowFlags_NoInputs);
        drawMessage(passing_->text, passing_->icon, color, view.size.x - px(48));
        ImGui::End();
    }
    return staying_ && drawStaying(view);
}

bool Notices::drawStaying(Area view) {
    const bool offers = staying_->kind == Staying::Offer;
    const Color color = staying_->kind == Staying::Alarm ? kAlarm : kAccent;
    beginCard("staying", view, true, color, 0);
    drawMessage(staying_->text, offers ? Icon::Info : Icon::Warning, color,
                view.size.x - px(offers ? 170 : 90));
    ImGui::SameLine();
    const bool restart = offers && accentButton("Restart");
    if (offers) ImGui::SameLine();
    const Pad close = pad("close", {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    drawIcon(close.area.middle(), Icon::Close, close.ink);
    ImGui::End();
    if (close.clicked) dismiss();
    return restart;
}

}  // namespace scree::sandbox
