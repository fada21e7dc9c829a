#include "streaming/disk.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <csignal>

#include <sqlite3.h>

namespace {

/// The system's calls carry no context.
scree::test::FaultyDisk* diskInUse = nullptr;

}  // namespace

// The linker's --wrap gives these their names, and sends the library's calls to them.
// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" {

ssize_t __real_pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset);
int __real_fdatasync(int descriptor);

ssize_t __wrap_pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset) {
    if (diskInUse == nullptr) return __real_pwrite64(descriptor, bytes, count, offset);
    scree::test::FaultyDisk& disk = *diskInUse;
    if (disk.watch) disk.watch(descriptor, offset);
    const bool fails = ++disk.writes >= disk.failsFrom.value_or(INT64_MAX);
    disk.bytesWritten += static_cast<std::int64_t>(count);
    const ssize_t written = __real_pwrite64(descriptor, bytes, fails ? count / 2 : count, offset);
    if (!fails) return written;
    if (disk.failure == 0) std::raise(SIGKILL);
    errno = disk.failure;
    return -1;
}

int __wrap_fdatasync(int descriptor) {
    if (diskInUse == nullptr) return __real_fdatasync(descriptor);
    if (diskInUse->watch) diskInUse->watch(descriptor, -1);
    return 0;
}
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

namespace scree::test {

const char* const kSqliteWithoutLocks = "unix-none";

FaultyDisk::FaultyDisk() {
    diskInUse = this;
    sqlite3_vfs* system = sqlite3_vfs_find("unix");
    system->xSetSystemCall(system, "pwrite64",
                           reinterpret_cast<sqlite3_syscall_ptr>(__wrap_pwrite64));
}

FaultyDisk::~FaultyDisk() {
    sqlite3_vfs* system = sqlite3_vfs_find("unix");
    system->xSetSystemCall(system, "pwrite64", nullptr);
    diskInUse = nullptr;
}

bool isOpenAs(std::intptr_t descriptor, const char* name) {
    struct stat opened {};
    struct stat named {};
    return fstat(static_cast<int>(descriptor), &opened) == 0 && stat(name, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

}  // namespace scree::test
