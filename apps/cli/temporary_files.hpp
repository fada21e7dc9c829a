#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include <scree/result.hpp>

namespace scree::cli {

/// Files that will replace others. Unless commit() is reached they are removed, even when the
/// process is ended by SIGINT, SIGTERM, SIGHUP or SIGQUIT.
///
/// Make one for the process, before any thread starts: threads inherit the blocked signals.
class TemporaryFiles {
public:
    TemporaryFiles();
    TemporaryFiles(const TemporaryFiles&) = delete;
    TemporaryFiles& operator=(const TemporaryFiles&) = delete;
    ~TemporaryFiles();

    /// Creates an empty file beside `target`. Returns its descriptor, or only the cause of failure.
    Result<int> create(const std::filesystem::path& target);

    /// Renames each over its target. A signal waits until all are done.
    Status commit();

private:
    struct Ledger;
    std::shared_ptr<Ledger> ledger_;  ///< Shared with the thread that waits for signals.
};

}  // namespace scree::cli
