// Hands SQLite files that are already open. Its own file system finds a journal by name, and so
// would apply, overwrite or delete one that belongs to another store.
#pragma once

#include <string>
#include <utility>

#include <sqlite3.h>

#include "streaming/store/sqlite_file.hpp"

namespace scree::store {

/// It is registered for as long as it lives, and serves one connection.
class Vfs : public sqlite3_vfs {
public:
    static constexpr const char* kDatabaseName = "store";

    struct Files {
        SqliteFile* database = nullptr;
        SqliteFile* journal = nullptr;  ///< May be null.
        SqliteFile* log = nullptr;      ///< The write-ahead log. May be null.
    };

    explicit Vfs(Files files);
    Vfs(const Vfs&) = delete;
    Vfs& operator=(const Vfs&) = delete;
    ~Vfs();

    /// What a file first threw since the last call, if any did.
    std::string takeFailure() { return std::exchange(failure_, {}); }

private:
    struct Callbacks;

    SqliteFile* find(std::string_view name) const;

    Files files_;
    sqlite3_vfs* system_;  ///< For SQLite's temporary files.
    std::string name_;
    std::string failure_;
};

}  // namespace scree::store
