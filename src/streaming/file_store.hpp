// The store that comes with Scree, as the rest of the room sees it.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include <scree/streaming.hpp>

namespace scree {

/// Its errors give only the cause.
class FileStore : public Store {
public:
    /// The keys of all committed records, in order.
    virtual Result<std::vector<std::uint64_t>> keys() = 0;
    /// Checks the file's own structure, but not what the records hold.
    virtual Status checkIntegrity() = 0;
    /// Lets go of the files in a child of fork(), which may then neither use nor destroy this.
    virtual void abandon() = 0;
};

/// Its errors name the file. In a build without SQLite it always fails.
Result<std::unique_ptr<FileStore>> openFileStore(const std::filesystem::path& file, bool readOnly);

}  // namespace scree
