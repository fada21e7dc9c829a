#include "sandbox/ui/navigator.hpp"

#include <cstdio>
#include <utility>

#include "base/os.hpp"
#include "common/scene_argument.hpp"
#include "sandbox/play/capture.hpp"
#include "sandbox/play/rescue.hpp"
#include "sandbox/play/scene_files.hpp"
#include "sandbox/ui/dialogs.hpp"

namespace scree::sandbox {

std::string Navigator::name() const {
    return (current_.save ? current_.save->path() : os::pathOf(current_.scene)).stem().string();
}

bool Navigator::modified() const {
    return current_.workspace && current_.workspace->modified();
}

Status Navigator::open(const std::string& scene) {
    const SceneKind kind = kindOf(scene);
    if (kind == SceneKind::Materials) {
        if (Status first = current_.workspace ? Status{} : open(Options{}.scene); !first)
            return first;
        if (Status added = workspace().addMaterials(os::pathOf(scene)); !added) return added;
        std::erase(dropped_, scene);
        dropped_.push_back(scene);
        desk_.notices.tell("Applied " + scene + ", and watching it for changes");
        close();
        return {};
    }
    if (kind == SceneKind::Store && scene == current_.scene) {
        desk_.notices.tell("It is open already, and keeps all that happens in it.", Icon::Info);
        close();
        return {};
    }
    const auto openKind = kind == SceneKind::Weather ? openWeatherWorkspace
                          : kind == SceneKind::Store ? openStoreWorkspace
                                                     : openWorldWorkspace;
    std::optional<SaveFile> save;
    if (kind == SceneKind::World && extensionOf(os::pathOf(scene)) == ".scree")
        save.emplace(os::pathOf(scene));
    Result<std::unique_ptr<Workspace>> opened = openKind(scene, desk_);
    if (!opened) return opened.error();
    leaveFor({scene, *std::move(opened), std::move(save)});
    if (!current_.workspace) afterFrame();
    return {};
}

void Navigator::openOrAlarm(const std::string& scene) {
    if (const Status opened = open(scene); !opened) {
        close();
        desk_.notices.alarm(opened.error());
    }
}

Status Navigator::commit() const {
    Document* document = current_.workspace ? current_.workspace->document() : nullptr;
    return document != nullptr ? document->commit() : Status{};
}

void Navigator::leaveFor(Opened next) {
    if (const Status kept = commit(); !kept) desk_.notices.alarm(kept.error());
    show(modified() ? Dialog::Edits : Dialog::None);
    next_ = std::move(next);
}

void Navigator::afterFrame() {
    if (!next_ || inDialog()) return;
    Opened next = *std::exchange(next_, std::nullopt);
    filming_.finish();
    if (!next.workspace) {
        finished_ = true;
        return;
    }
    if (namesFile(os::pathOf(next.scene))) folder_ = os::pathOf(next.scene).parent_path();
    if (next.plays) desk_.paused = false;
    current_ = std::move(next);
    desk_.notices.dismiss();
    if (workspace().document() == nullptr) return;
    // One that does not suit this scene must not keep it from opening.
    std::erase_if(dropped_, [&](const std::string& file) {
        const Status added = workspace().addMaterials(os::pathOf(file));
        if (!added) desk_.notices.alarm(added.error());
        return !added;
    });
}

void Navigator::show(Dialog dialog) {
    if (current_.workspace) workspace().perform(Command::Cancel);
    // Nothing is polled while a dialog is open.
    if (current_.workspace && workspace().document() != nullptr) workspace().document()->autosave();
    dialog_ = dialog;
}

void Navigator::close() {
    dialog_ = Dialog::None;
    next_.reset();
}

void Navigator::perform(Command command) {
    switch (command) {
        case Command::Cancel:
            if (!inDialog()) desk_.notices.dismiss();
            close();
            break;
        case Command::Help:
            if (dialog_ == Dialog::Help) {
                close();
            } else if (!inDialog()) {
                show(Dialog::Help);
            }
            break;
        case Command::Gallery:
            if (!gallery_) gallery_ = std::make_unique<Gallery>();
            show(Dialog::Gallery);
            break;
        case Command::New:
        case Command::Restart:
            openOrAlarm(command == Command::New ? kBlankScene : current_.scene);
            break;
        case Command::Open:
            files_.emplace(folder_, std::nullopt);
            show(Dialog::Files);
            break;
        case Command::Save:
        case Command::SaveAs:
            save(command == Command::SaveAs);
            break;
        case Command::Quit:
            leaveFor({});
            break;
        default:
            break;
    }
}

void Navigator::save(bool choose) {
    if (workspace().document() == nullptr) {
        desk_.notices.tell("Only a 2D world can be saved.", Icon::Info);
        return;
    }
    show(Dialog::None);
    if (workspace().document()->streamed() && !choose && desk_.notices.check(commit())) {
        desk_.notices.tell("Saved");
        return;
    }
    const bool known = !choose && current_.save;
    const Status saved = known ? saveTo(*current_.save) : Status{};
    if (known && saved) return;
    // After a failure too, so that the edits can go somewhere else.
    std::filesystem::path suggested = folder_ / os::pathOf(name() + ".scree");
    if (known && current_.save->replaced()) {
        const Result<std::filesystem::path> unused =
            unusedPath(current_.save->path().parent_path(), name(), ".scree");
        if (unused) suggested = *unused;
    }
    files_.emplace(suggested.parent_path(), os::utf8Of(suggested.filename()));
    if (!saved) files_->refuse(saved.error());
    show(Dialog::Files);
}

Status Navigator::saveTo(SaveFile target) {
    if (Status saved = workspace().document()->save(target); !saved) return saved;
    const std::filesystem::path file = target.path();
    if (!workspace().document()->streamed()) current_.save = std::move(target);
    // What is about to open was read before this, and is older than the world on show.
    std::error_code unrelated;
    if (next_ && next_->workspace && equivalent(file, os::pathOf(next_->scene), unrelated))
        next_.reset();
    folder_ = file.parent_path();
    dialog_ = Dialog::None;
    desk_.notices.tell("Saved " + file.string());
    return {};
}

Status Navigator::rescue() {
    if (Status kept = commit(); !modified() || workspace().document() == nullptr) return kept;
    const std::filesystem::path source =
        current_.save ? current_.save->path() : os::pathOf(current_.scene);
    const Rescued rescued =
        rescueEdits(*workspace().document(), name(),
                    rescueFolders(desk_.options.captures, source.parent_path()));
    for (const Error& failure : rescued.failures)
        std::fprintf(stderr, "scree-sandbox: %s\n", failure.message.c_str());
    if (!rescued.file) return Error{"no folder would take your unsaved edits"};
    std::fprintf(stderr, "scree-sandbox: your unsaved edits are in %s\n",
                 rescued.file->string().c_str());
    return {};
}

void Navigator::drawFiles() {
    const FileDialog::Outcome outcome = files_->draw();
    folder_ = files_->folder();
    if (!outcome.open) {
        close();
    } else if (outcome.chosen) {
        const Status done =
            files_->saves() ? saveTo(SaveFile(*outcome.chosen)) : open(os::utf8Of(*outcome.chosen));
        if (!done) files_->refuse(done.error());
    }
}

void Navigator::drawEdits(const Input& input) {
    Document* document = workspace().document();
    const Answer answer = askAboutEdits(name(), !next_->workspace, document != nullptr, input);
    if (answer == Answer::Save && desk_.notices.check(document->returnToEdits())) save(false);
    if (answer == Answer::Discard) dialog_ = Dialog::None;
    if (answer == Answer::Cancel) close();
}

void Navigator::drawDialog(const Input& input) {
    if (dialog_ == Dialog::Help) {
        if (!drawHelp(workspace().document() != nullptr)) close();
    } else if (dialog_ == Dialog::Gallery) {
        const Gallery::Outcome outcome = gallery_->draw(*desk_.window);
        if (!outcome.open) close();
        if (outcome.chosen) openOrAlarm(*outcome.chosen);
        if (outcome.chosen && next_) next_->plays = true;
    } else if (dialog_ == Dialog::Files) {
        drawFiles();
    } else if (dialog_ == Dialog::Edits) {
        drawEdits(input);
    }
}

}  // namespace scree::sandbox
