// A connection to SQLite. Calls throw std::runtime_error.
#pragma once

#include <memory>
#include <string>

#include "base/float_mode.hpp"
#include "base/forks.hpp"
#include "streaming/store/vfs.hpp"

namespace scree::store {

/// SQLite may be called only while the thread has one of these, and it may have only one. SQLite
/// has locks for the whole process, which a child of fork() must find free.
class InSqlite {
    std::shared_lock<std::shared_mutex> noFork_{forkSafeMutex<InSqlite>()};
    StandardFloats floats_;
};

class Database {
public:
    struct Closer {
        void operator()(sqlite3* database) const;
        void operator()(sqlite3_stmt* statement) const;
    };
    using Statement = std::unique_ptr<sqlite3_stmt, Closer>;

    /// The files must outlive it. It takes no lock, and assumes that nothing else changes them.
    explicit Database(Vfs::Files files);

    sqlite3* get() const { return database_.get(); }
    void check(int code);
    void execute(const std::string& sql);
    /// Undoes the transaction that is open, if one is. If that fails, the next call tries again.
    void rollBack();
    Statement prepare(const char* sql);
    /// Returns whether it has a row.
    bool step(const Statement& statement);
    /// The first value of the first row.
    std::int64_t number(const char* sql);
    /// The first fault that SQLite finds in its pages, or nothing.
    std::string findDamage();

private:
    Vfs vfs_;
    std::unique_ptr<sqlite3, Closer> database_;
};

/// A value of the current row. It lasts until the next step.
std::span<const std::byte> blobAt(const Database::Statement& statement, int column);

}  // namespace scree::store
