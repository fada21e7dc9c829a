#include "streaming/disk.hpp"

#include <csignal>

#include <sqlite3.h>

namespace scree::test {
namespace {

/// SQLite's callbacks carry no context.
struct Shim {
    FaultyDisk* disk = nullptr;
    sqlite3_vfs* system = nullptr;
    sqlite3_vfs vfs{};
    // A journal has other methods than a database, but the same one for writing.
    int (*systemWrite)(sqlite3_file*, const void*, int, sqlite3_int64) = nullptr;
    sqlite3_io_methods databaseMethods{};
    sqlite3_io_methods journalMethods{};
};

Shim& shim() {
    static Shim only;
    return only;
}

int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
    FaultyDisk& disk = *shim().disk;
    const bool fails = ++disk.writes >= disk.failsFrom.value_or(INT64_MAX);
    disk.bytesWritten += count;
    const int code = shim().systemWrite(file, bytes, fails ? count / 2 : count, offset);
    if (fails && disk.failure == 0) std::raise(SIGKILL);
    return fails ? disk.failure : code;
}

int open(sqlite3_vfs* /*vfs*/, const char* name, sqlite3_file* file, int flags, int* granted) {
    const int code = shim().system->xOpen(shim().system, name, file, flags, granted);
    if (code != SQLITE_OK) return code;
    sqlite3_io_methods& methods =
        (flags & SQLITE_OPEN_MAIN_DB) != 0 ? shim().databaseMethods : shim().journalMethods;
    methods = *file->pMethods;
    shim().systemWrite = methods.xWrite;
    methods.xWrite = write;
    methods.xSync = [](sqlite3_file*, int) { return SQLITE_OK; };
    file->pMethods = &methods;
    return code;
}

}  // namespace

FaultyDisk::FaultyDisk() {
    shim().disk = this;
    shim().system = sqlite3_vfs_find("unix-none");
    shim().vfs = *shim().system;
    shim().vfs.xOpen = open;
    // It has the same name, and the first of a name is found. The default comes first.
    sqlite3_vfs* usual = sqlite3_vfs_find(nullptr);
    sqlite3_vfs_register(&shim().vfs, 1);
    sqlite3_vfs_register(usual, 1);
}

FaultyDisk::~FaultyDisk() {
    sqlite3_vfs_unregister(&shim().vfs);
}

}  // namespace scree::test
