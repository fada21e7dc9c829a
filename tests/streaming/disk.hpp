#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace scree::test {

/// While one lives, the writes of stores go through it, and so do those of SQLite's own files. It
/// skips a store's syncs, which only a power cut would miss.
struct FaultyDisk {
    FaultyDisk();
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk();

    std::int64_t writes = 0;
    std::int64_t bytesWritten = 0;
    /// From this write on, each one fails with `failure`, after writing half of its bytes.
    std::optional<std::int64_t> failsFrom;
    /// A value of errno, or 0 to kill the process there instead.
    int failure = 0;
    /// If set, it is called before each write, with its offset, and before each sync, with -1.
    std::function<void(std::intptr_t descriptor, std::int64_t offset)> watch;
};

/// Whether a descriptor that `watch` is given is that of a file in the working folder.
bool isOpenAs(std::intptr_t descriptor, const char* name);

/// The name of SQLite's own file system, in its form that takes no locks.
extern const char* const kSqliteWithoutLocks;

}  // namespace scree::test
