#include "streaming/disk.hpp"

#include <windows.h>

#include <cerrno>
#include <filesystem>

#include <sqlite3.h>

#include "streaming/child.hpp"

// The linker's --wrap gives these their names, and sends the library's calls to the second two.
extern "C" {
extern decltype(&WriteFile) __real___imp_WriteFile;
extern decltype(&FlushFileBuffers) __real___imp_FlushFileBuffers;
}

namespace {

/// The system's calls carry no context.
scree::test::FaultyDisk* diskInUse = nullptr;

BOOL WINAPI faultyWrite(HANDLE file, const void* bytes, DWORD count, DWORD* written,
                        OVERLAPPED* place) {
    if (diskInUse == nullptr) return __real___imp_WriteFile(file, bytes, count, written, place);
    scree::test::FaultyDisk& disk = *diskInUse;
    if (disk.watch) disk.watch(reinterpret_cast<std::intptr_t>(file), place->Offset);
    const bool fails = ++disk.writes >= disk.failsFrom.value_or(INT64_MAX);
    disk.bytesWritten += count;
    const BOOL done =
        __real___imp_WriteFile(file, bytes, fails ? count / 2 : count, written, place);
    if (!fails) return done;
    if (disk.failure == 0) scree::test::killThisProcess();
    SetLastError(disk.failure == ENOSPC ? ERROR_DISK_FULL : ERROR_IO_DEVICE);
    return FALSE;
}

BOOL WINAPI skippedSync(HANDLE file) {
    if (diskInUse == nullptr) return __real___imp_FlushFileBuffers(file);
    if (diskInUse->watch) diskInUse->watch(reinterpret_cast<std::intptr_t>(file), -1);
    return TRUE;
}

void setSqlitesWrite(decltype(&WriteFile) call) {
    sqlite3_vfs* system = sqlite3_vfs_find("win32");
    system->xSetSystemCall(system, "WriteFile", reinterpret_cast<sqlite3_syscall_ptr>(call));
}

}  // namespace

extern "C" {
decltype(&WriteFile) __wrap___imp_WriteFile = faultyWrite;
decltype(&FlushFileBuffers) __wrap___imp_FlushFileBuffers = skippedSync;
}

namespace scree::test {

const char* const kSqliteWithoutLocks = "win32-none";

FaultyDisk::FaultyDisk() {
    diskInUse = this;
    setSqlitesWrite(faultyWrite);
}

FaultyDisk::~FaultyDisk() {
    setSqlitesWrite(nullptr);
    diskInUse = nullptr;
}

bool isOpenAs(std::intptr_t descriptor, const char* name) {
    char path[MAX_PATH]{};
    GetFinalPathNameByHandleA(reinterpret_cast<HANDLE>(descriptor), path, MAX_PATH, 0);
    return std::filesystem::path(path).filename() == name;
}

}  // namespace scree::test
