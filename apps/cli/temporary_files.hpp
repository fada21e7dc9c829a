#pragma once

#include <filesystem>
#include <memory>

#include <scree/result.hpp>

#include "input/file_system.hpp"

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

    /// Begins a draft that lasts until commit(). Throws as the constructor of Replacement does.
    Replacement& create(const std::filesystem::path& target);

    /// Publishes every draft. A signal waits until all are done.
    Status commit();

private:
    struct Ledger;
    std::shared_ptr<Ledger> ledger_;  ///< Shared with the thread that waits for signals.
};

}  // namespace scree::cli
