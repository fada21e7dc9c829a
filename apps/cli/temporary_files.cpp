#include "cli/temporary_files.hpp"

#include <map>
#include <mutex>

#include "common/process.hpp"

namespace scree::cli {

struct TemporaryFiles::Ledger {
    std::mutex mutex;
    std::map<std::filesystem::path, Replacement> drafts;
};

TemporaryFiles::TemporaryFiles() : ledger_(std::make_shared<Ledger>()) {
    process::beforeEnding([ledger = ledger_] {
        // The mutex stays locked, so that no file is made before the process ends.
        ledger->mutex.lock();
        for (const auto& [target, draft] : ledger->drafts) draft.discard();
    });
}

TemporaryFiles::~TemporaryFiles() {
    const std::scoped_lock lock(ledger_->mutex);
    ledger_->drafts.clear();
}

Replacement& TemporaryFiles::create(const std::filesystem::path& target) {
    const std::scoped_lock lock(ledger_->mutex);
    return ledger_->drafts.try_emplace(target, target).first->second;
}

Status TemporaryFiles::commit() {
    const std::scoped_lock lock(ledger_->mutex);
    for (auto& entry : ledger_->drafts) {
        if (Status done = onFile(entry.first, [&] { entry.second.publish(); }); !done) return done;
    }
    ledger_->drafts.clear();
    return {};
}

}  // namespace scree::cli
