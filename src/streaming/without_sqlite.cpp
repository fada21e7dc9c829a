// Takes the place of sqlite_store.cpp and backup.cpp when SCREE_SQLITE is off.
#include <fmt/format.h>

#include "streaming/file_store.hpp"

namespace scree {
namespace {

Error needsSqlite(const std::filesystem::path& file) {
    return {
        fmt::format("{}: this Scree was built without SQLite, so it cannot use a store in a file; "
                    "build it with SCREE_SQLITE=ON, or give the stream a store of your own",
                    file.string())};
}

}  // namespace

Result<std::unique_ptr<FileStore>> openFileStore(const std::filesystem::path& file, bool) {
    return needsSqlite(file);
}

Status backUpStore(const std::filesystem::path& file, const std::filesystem::path&) {
    return needsSqlite(file);
}

}  // namespace scree
