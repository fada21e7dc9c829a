#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/ui/file_dialog.hpp"
#include "sandbox/ui/filming.hpp"
#include "sandbox/ui/gallery.hpp"
#include "sandbox/ui/workspace.hpp"

namespace scree::sandbox {

/// Tracks the open scene, and runs the dialogs that lead to another without losing edits.
class Navigator {
public:
    enum class Dialog : std::uint8_t { None, Help, Gallery, Files, Edits };

    Navigator(Desk& desk, Filming& filming) : desk_(desk), filming_(filming) {}

    /// Opens a file or a built-in name; a material file goes into the open world. It loads before
    /// it asks about edits, so a bad file disturbs nothing.
    Status open(const std::string& scene);
    void openOrAlarm(const std::string& scene);
    /// Carries out a command about files or dialogs, and ignores any other.
    void perform(Command command);
    /// Saves unsaved edits to a new file, when there is no way to ask.
    Status rescue();

    /// There is one once open() has succeeded.
    Workspace& workspace() const { return *current_.workspace; }
    std::string name() const;
    bool modified() const;
    bool finished() const { return finished_; }

    Dialog dialog() const { return dialog_; }
    bool inDialog() const { return dialog_ != Dialog::None; }
    bool dialogChanged() const { return dialog_ == Dialog::Gallery && gallery_->changed(); }
    void drawDialog(const Input& input);
    /// Call between frames. It swaps workspaces, which a frame's textures would not survive.
    void afterFrame();

private:
    struct Opened {
        std::string scene;
        std::unique_ptr<Workspace> workspace;  ///< Null in `next_` means quit.
        std::optional<SaveFile> save;          ///< Where Ctrl+S writes without asking.
        bool plays = false;  ///< Starts playing even if the last scene was paused.
    };

    Status commit() const;
    void leaveFor(Opened next);
    void show(Dialog dialog);
    void close();
    void save(bool choose);
    Status saveTo(SaveFile target);
    void drawFiles();
    void drawEdits(const Input& input);

    Desk& desk_;
    Filming& filming_;
    Opened current_;
    std::optional<Opened> next_;        ///< Takes over once no dialog is asking about it.
    std::vector<std::string> dropped_;  ///< Material files, for each 2D scene from then on.
    std::filesystem::path folder_;      ///< Where the file dialog begins.
    Dialog dialog_ = Dialog::None;
    std::optional<FileDialog> files_;
    std::unique_ptr<Gallery> gallery_;
    bool finished_ = false;
};

}  // namespace scree::sandbox
