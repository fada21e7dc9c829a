#include "common/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace scree::process {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t endingSignal = 0;

/// Returns the signals that end the process, except those that the parent ignores, as nohup does.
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

/// Ignores two signals that would end the process during a write, so that the write fails instead.
void letWritesFail() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

fs::path environmentPath(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

void prepareStandardStreams() {
    // Writes to a closed one still fail.
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; ++number) {
        if (fcntl(number, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

void beforeEnding(std::function<void()> tidy) {
    letWritesFail();
    // A thread, unlike a handler, may take a lock; and it answers however long a tick takes.
    const sigset_t signals = endingSignals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals, tidy = std::move(tidy)] {
        int number = 0;
        sigwait(&signals, &number);
        tidy();
        // Dying of the signal itself tells a calling shell to stop too.
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        std::raise(number);
    }).detach();
}

void catchRequestsToEnd() {
    for (const int number :
         {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU}) {
        const auto before = std::signal(number, [](int caught) {
            endingSignal = caught;
            if (caught == SIGINT || caught == SIGQUIT) std::signal(caught, SIG_DFL);
        });
        if (before == SIG_IGN) std::signal(number, SIG_IGN);  // As under nohup.
    }
    letWritesFail();
}

bool askedToEnd() {
    return endingSignal != 0;
}

std::FILE* createNewFile(const fs::path& file) {
    return std::fopen(file.c_str(), "wbx");
}

fs::path homeFolder() {
    return environmentPath("HOME");
}

std::vector<fs::path> spareFolders() {
    std::vector<fs::path> folders;
    if (const fs::path data = environmentPath("XDG_DATA_HOME"); !data.empty())
        folders.push_back(data / "scree");
    if (const fs::path home = homeFolder(); !home.empty())
        folders.push_back(home / ".local/share/scree");
    if (const fs::path temporary = environmentPath("TMPDIR"); !temporary.empty())
        folders.push_back(temporary);
    // The first of these outlasts a restart.
    folders.insert(folders.end(), {"/var/tmp", "/tmp"});
    return folders;
}

void shareOneHeap() {
#ifdef __GLIBC__
    // Otherwise each thread has a heap of its own, which cannot use what old snapshots free in
    // another.
    mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace scree::process
