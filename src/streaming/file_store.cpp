// The only way from the rest of the library to SQLite, which a build may leave out.
#include "streaming/file_store.hpp"

#include <fmt/format.h>

#include "base/os.hpp"
#include "streaming/backup.hpp"
#include "streaming/sqlite_store.hpp"

namespace scree {

#ifdef SCREE_SQLITE

Result<std::unique_ptr<FileStore>> openFileStore(const std::filesystem::path& file, bool readOnly) {
    Result<std::unique_ptr<SqliteStore>> store = SqliteStore::open(file, readOnly);
    if (!store) return store.error();
    return std::unique_ptr<FileStore>(*std::move(store));
}

Status backUpStore(const std::filesystem::path& file, const std::filesystem::path& backup) {
    return backUpSqliteStore(file, backup);
}

#else

namespace {

Error needsSqlite(const std::filesystem::path& file) {
    return {
        fmt::format("{}: this Scree was built without SQLite, so it cannot use a store in a file; "
                    "build it with SCREE_SQLITE=ON, or give the stream a store of your own",
                    os::utf8Of(file))};
}

}  // namespace

Result<std::unique_ptr<FileStore>> openFileStore(const std::filesystem::path& file, bool) {
    return needsSqlite(file);
}

Status backUpStore(const std::filesystem::path& file, const std::filesystem::path&) {
    return needsSqlite(file);
}

#endif

}  // namespace scree
