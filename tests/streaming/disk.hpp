#pragma once

#include <cstdint>
#include <optional>

namespace scree::test {

/// While one lives, SQLite reaches its files through it. It skips syncs, which only a power cut
/// would miss.
struct FaultyDisk {
    FaultyDisk();
    FaultyDisk(const FaultyDisk&) = delete;
    FaultyDisk& operator=(const FaultyDisk&) = delete;
    ~FaultyDisk();

    std::int64_t writes = 0;
    std::int64_t bytesWritten = 0;
    /// From this write on, each one fails with `failure`, after writing half of its bytes.
    std::optional<std::int64_t> failsFrom;
    /// One of SQLite's codes, or 0 to kill the process there instead.
    int failure = 0;
};

}  // namespace scree::test
