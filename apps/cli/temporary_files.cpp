#include "cli/temporary_files.hpp"

#include <mutex>
#include <vector>

#include <fmt/format.h>

#include "common/process.hpp"

namespace scree::cli {

struct TemporaryFiles::Ledger {
    struct Entry {
        os::Folder folder;
        std::string temporary;
        std::filesystem::path target;
    };

    std::mutex mutex;
    std::vector<Entry> entries;

    /// The caller holds the mutex.
    void removeAll() {
        for (const Entry& entry : entries) entry.folder.remove(entry.temporary);
        entries.clear();
    }
};

TemporaryFiles::TemporaryFiles() : ledger_(std::make_shared<Ledger>()) {
    process::beforeEnding([ledger = ledger_] {
        // It stays locked, so that no file is made in the moments that are left.
        ledger->mutex.lock();
        ledger->removeAll();
    });
}

TemporaryFiles::~TemporaryFiles() {
    const std::scoped_lock lock(ledger_->mutex);
    ledger_->removeAll();
}

os::File TemporaryFiles::create(const std::filesystem::path& target) {
    Ledger::Entry entry{os::Folder(target, true), {}, target};
    // Opening it to write refuses a read-only file, whose protection a rename would get past.
    const os::File old = entry.folder.open(os::utf8Of(target.filename()), true);
    if (old && old.lockedByAnother()) throw os::Refusal("write", "it is a store that is in use");

    const std::scoped_lock lock(ledger_->mutex);
    // Room first, so that a file never exists without its entry.
    ledger_->entries.reserve(ledger_->entries.size() + 1);
    os::File file = entry.folder.createHidden(entry.temporary, old);
    ledger_->entries.push_back(std::move(entry));
    return file;
}

Status TemporaryFiles::commit() {
    const std::scoped_lock lock(ledger_->mutex);
    for (const auto& [folder, temporary, target] : ledger_->entries) {
        try {
            folder.rename(temporary, os::utf8Of(target.filename()));
        } catch (const os::Refusal& refusal) {
            return Error{fmt::format("{}: cannot replace: {}", target.string(), refusal.cause())};
        }
        folder.sync();
    }
    ledger_->entries.clear();
    return {};
}

}  // namespace scree::cli
