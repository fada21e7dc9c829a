#include "sandbox/ui/file_dialog.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

#include "base/os.hpp"
#include "common/process.hpp"
#include "sandbox/play/scene_files.hpp"
#include "sandbox/ui/widgets.hpp"

namespace scree::sandbox {
namespace {

namespace fs = std::filesystem;

constexpr std::array kOpened{".scree", ".screedb", ".toml", ".png", ".glb", ".gltf", ".obj"};

fs::path withHome(const std::string& typed) {
    const fs::path home = process::homeFolder();
    const bool fromHome = !home.empty() && (typed == "~" || typed.starts_with("~/"));
    return os::pathOf(fromHome ? os::utf8Of(home) + typed.substr(1) : typed);
}

}  // namespace

FileDialog::FileDialog(const fs::path& folder, const std::optional<std::string>& suggested)
    : saves_(suggested) {
    enter(folder.empty() ? "." : folder);
    setName(suggested.value_or(""));
}

void FileDialog::setName(const std::string& name) {
    name_ = {};
    name.copy(name_.data(), name_.size() - 1);
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code error;
    fs::directory_iterator file(folder, error);
    if (error) {
        message_ = folder.string() + ": cannot read: " + error.message();
        return;
    }
    entries_.clear();
    for (; file != fs::directory_iterator{}; file.increment(error)) {
        const std::string name = os::utf8Of(file->path().filename());
        const std::string extension = extensionOf(os::pathOf(name));
        const bool isFile = !file->is_directory(error);
        const bool suits =
            saves_ ? extension == ".scree" : std::ranges::count(kOpened, extension) > 0;
        if (!name.starts_with('.') && (suits || !isFile)) entries_.push_back({isFile, name});
    }
    std::ranges::sort(entries_);
    folder_ = fs::canonical(folder, error);
    message_.clear();
    wantsFocus_ = true;
}

/// Returns whether a file was double-clicked.
bool FileDialog::drawEntries() {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, packed({16, 18, 26}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(6), px(6)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::BeginChild("entries", {0, -px(76)}, true);
    if (entries_.empty()) label(saves_ ? " No saves here." : " Nothing to open here.", kDimInk);
    std::optional<Entry> clicked;
    bool twice = false;
    for (const Entry& entry : entries_) {
        const Pad row = pad(entry.name.c_str(), {ImGui::GetContentRegionAvail().x, px(26)},
                            entry.name == name_.data());
        if (!ImGui::IsItemVisible()) continue;
        const ImVec2 left{row.area.corner.x + px(16), row.area.middle().y};
        drawIcon(left, entry.isFile ? Icon::File : Icon::Folder, entry.isFile ? kDimInk : kAccent);
        drawText(left + ImVec2{px(18), 0}, entry.name, row.ink, Font::Text, {0, 0.5F});
        if (!ImGui::IsItemClicked()) continue;
        clicked = entry;
        twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
    // The second click on a folder would land on what is in it.
    const bool chosen = clicked && clicked->isFile && twice && clicked->name == name_.data();
    if (clicked && clicked->isFile) setName(clicked->name);
    if (clicked && !clicked->isFile && !twice) {
        enter(folder_ / os::pathOf(clicked->name));
        ImGui::SetScrollY(0);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    return chosen;
}

std::optional<fs::path> FileDialog::accept() {
    wantsFocus_ = true;
    if (name_[0] == 0) return {};
    fs::path path = (folder_ / withHome(name_.data())).lexically_normal();
    std::error_code error;
    if (fs::is_directory(path, error)) {
        enter(path);
        setName("");
        return {};
    }
    if (!saves_) return path;
    if (extensionOf(path) != ".scree") path += ".scree";
    if (!fs::exists(path, error) || replacing_ == path) return path;
    replacing_ = path;
    message_ = path.filename().string() + " already exists. Replace it?";
    return {};
}

FileDialog::Outcome FileDialog::draw() {
    Outcome outcome{beginDialog(saves_ ? "Save the world" : "Open", {px(640), px(500)})};
    const float height = ImGui::GetFrameHeight();
    const Pad up = pad("up", {height, height}, false, folder_.has_relative_path());
    drawIcon(up.area.middle(), Icon::Up, up.ink);
    tooltip("The folder above");
    if (up.clicked) enter(folder_.parent_path());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", folder_.string().c_str());

    bool accepted = drawEntries();
    const ImVec2 button{px(88), height};
    ImGui::SetNextItemWidth(-2 * (button.x + ImGui::GetStyle().ItemSpacing.x));
    // A click that is still down would take the focus back.
    if (!ImGui::IsAnyMouseDown() && std::exchange(wantsFocus_, false))
        ImGui::SetKeyboardFocusHere();
    accepted |= ImGui::InputTextWithHint(
        "##name", "A name or a path", name_.data(), name_.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited() && !accepted) {
        message_.clear();
        replacing_.clear();
    }
    ImGui::SameLine();
    if (ImGui::Button("Cancel", button)) outcome.open = false;
    ImGui::SameLine();
    const char* saving = replacing_.empty() ? "Save" : "Replace";
    accepted |= accentButton(saves_ ? saving : "Open", button);
    if (!message_.empty()) {
        label(message_, kAlarm, Font::Small);
    } else if (!saves_) {
        label(
            "Scenes and materials (.toml), pictures (.png), saves (.scree) and models (.glb, "
            ".gltf, .obj). You can also drop a file on the window.",
            kDimInk, Font::Small);
    }
    endDialog();
    if (accepted) outcome.chosen = accept();
    return outcome;
}

}  // namespace scree::sandbox
