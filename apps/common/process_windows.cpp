#include "common/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <atomic>
#include <cstdlib>

namespace scree::process {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> endRequested = false;

/// The console outlives the process, and other programs expect its code page.
void restoreCodePage() {
    static const UINT kBefore = GetConsoleOutputCP();
    SetConsoleOutputCP(kBefore);
}

fs::path environmentPath(const wchar_t* name) {
    const wchar_t* value = _wgetenv(name);
    return value != nullptr ? value : L"";
}

}  // namespace

void prepareStandardStreams() {
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // The first call records the original code page.
    restoreCodePage();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit(restoreCodePage);
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) -> BOOL {
            restoreCodePage();
            return FALSE;
        },
        TRUE);
}

bool errorsGoToTerminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void beforeEnding(std::function<void()> tidy) {
    // It is never destroyed, so that it can be called as the process exits.
    static const auto& kTidy = *new std::function<void()>(std::move(tidy));
    // Handlers run on a thread of their own, and the last one ends the process.
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) -> BOOL {
            kTidy();
            return FALSE;
        },
        TRUE);
}

void catchRequestsToEnd() {
    SetConsoleCtrlHandler(
        [](DWORD event) -> BOOL {
            const bool first = !endRequested.exchange(true);
            // A console that is closing ends the process once this returns, or after some seconds.
            if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
            return first ? TRUE : FALSE;
        },
        TRUE);
}

bool askedToEnd() {
    return endRequested;
}

std::FILE* createNewFile(const fs::path& file) {
    // The C library that MinGW uses does not know the mode "x".
    const int number =
        _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return number >= 0 ? _fdopen(number, "wb") : nullptr;
}

fs::path homeFolder() {
    return environmentPath(L"USERPROFILE");
}

std::vector<fs::path> spareFolders() {
    std::vector<fs::path> folders;
    if (const fs::path data = environmentPath(L"LOCALAPPDATA"); !data.empty())
        folders.push_back(data / "scree");
    std::error_code none;
    if (const fs::path temporary = fs::temp_directory_path(none); !none)
        folders.push_back(temporary);
    return folders;
}

// Windows gives a process one heap to begin with.
void shareOneHeap() {}

}  // namespace scree::process
