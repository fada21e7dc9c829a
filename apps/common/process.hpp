// The programs' own system calls, which process_posix.cpp and process_windows.cpp make. On Windows,
// windows.manifest makes arguments and path::string() UTF-8. Text becomes a path only through
// os::pathOf(), since MinGW would read it as Latin-1.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <vector>

namespace scree::process {

/// Makes the streams carry UTF-8 unchanged, and keeps files from reusing a closed one's number.
void prepareStandardStreams();
bool errorsGoToTerminal();

/// Calls `tidy` on another thread when the process is asked to end, and then ends it. Call this
/// once, before any thread starts.
void beforeEnding(std::function<void()> tidy);

/// Makes a request to end only set askedToEnd(). A second Ctrl+C still ends the process at once.
void catchRequestsToEnd();
bool askedToEnd();

/// Opens a file to write, unless its name is taken. A failure leaves its cause in errno.
std::FILE* createNewFile(const std::filesystem::path& file);

/// Empty if there is none.
std::filesystem::path homeFolder();
/// Returns the folders for Scree's data and for temporary files, the longest-lived first.
std::vector<std::filesystem::path> spareFolders();

/// Has all threads allocate from one heap, which the sandbox needs to keep its history within
/// budget. Call it before any thread starts.
void shareOneHeap();

}  // namespace scree::process
