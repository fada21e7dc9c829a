#include "cli/temporary_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <thread>

#include <fmt/format.h>

namespace scree::cli {

struct TemporaryFiles::Ledger {
    struct Entry {
        std::filesystem::path temporary;
        std::filesystem::path target;
    };

    std::mutex mutex;
    std::vector<Entry> entries;

    /// The caller holds the mutex.
    void removeAll() {
        for (const Entry& entry : entries) unlink(entry.temporary.c_str());
        entries.clear();
    }
};

namespace {

/// Leaves out those that the parent chose to ignore, as nohup does.
sigset_t endingSignals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        struct sigaction current {};
        sigaction(number, nullptr, &current);
        if (current.sa_handler != SIG_IGN) sigaddset(&signals, number);
    }
    return signals;
}

/// Makes a rename survive a power cut. Some file systems cannot, which is no reason to fail.
void syncFolder(const std::filesystem::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

}  // namespace

TemporaryFiles::TemporaryFiles() : ledger_(std::make_shared<Ledger>()) {
    // These two would end the process in the middle of a write. Ignored, they make it fail.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);

    // A thread, unlike a handler, may take the lock; and it answers however long a tick takes.
    const sigset_t signals = endingSignals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals, ledger = ledger_] {
        int number = 0;
        sigwait(&signals, &number);
        const std::scoped_lock lock(ledger->mutex);
        ledger->removeAll();
        // Dying of the signal itself tells a calling shell to stop too.
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        std::raise(number);
    }).detach();
}

TemporaryFiles::~TemporaryFiles() {
    const std::scoped_lock lock(ledger_->mutex);
    ledger_->removeAll();
}

Result<int> TemporaryFiles::create(const std::filesystem::path& target) {
    const std::scoped_lock lock(ledger_->mutex);
    // Room first, so that a file never exists without its entry.
    ledger_->entries.reserve(ledger_->entries.size() + 1);
    for (int attempt = 0;; ++attempt) {
        Ledger::Entry entry{
            target.parent_path() / fmt::format(".scree-{}-{}.tmp", getpid(), attempt), target};
        const int descriptor =
            open(entry.temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            ledger_->entries.push_back(std::move(entry));
            return descriptor;
        }
        if (errno != EEXIST) return Error{std::strerror(errno)};
    }
}

Status TemporaryFiles::commit() {
    const std::scoped_lock lock(ledger_->mutex);
    for (const auto& [temporary, target] : ledger_->entries) {
        if (std::rename(temporary.c_str(), target.c_str()) != 0) {
            return Error{
                fmt::format("{}: cannot replace: {}", target.native(), std::strerror(errno))};
        }
        syncFolder(target.parent_path());
    }
    ledger_->entries.clear();
    return {};
}

}  // namespace scree::cli
