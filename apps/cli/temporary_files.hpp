#pragma once

#include <filesystem>
#include <memory>

#include <scree/result.hpp>

#include "base/os.hpp"

namespace scree::cli {

/// Files that will replace others. Unless commit() is reached they are removed, even when the
/// process is asked to end.
///
/// Make one for the process, before any thread starts.
class TemporaryFiles {
public:
    TemporaryFiles();
    TemporaryFiles(const TemporaryFiles&) = delete;
    TemporaryFiles& operator=(const TemporaryFiles&) = delete;
    ~TemporaryFiles();

    /// Creates an empty file beside `target`, with the rights of any file there. Throws
    /// std::runtime_error, without the file's name.
    os::File create(const std::filesystem::path& target);

    /// Renames each over its target. A signal waits until all are done.
    Status commit();

private:
    struct Ledger;
    std::shared_ptr<Ledger> ledger_;  ///< Shared with the thread that waits for signals.
};

}  // namespace scree::cli
