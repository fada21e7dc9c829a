#include "streaming/store/database.hpp"

#include <algorithm>
#include <stdexcept>

namespace scree::store {

void Database::Closer::operator()(sqlite3* database) const {
    sqlite3_close_v2(database);
}

void Database::Closer::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Database(Vfs::Files files) : vfs_(files) {
    sqlite3* opened = nullptr;
    // A reader writes too, if a crash has left a transaction to undo.
    const int code = sqlite3_open_v2(Vfs::kDatabaseName, &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_PRIVATECACHE, vfs_.zName);
    database_.reset(opened);
    check(code);
    // The file may come from anyone, and must not get to run code.
    for (const int option : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW,
                             SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        check(sqlite3_db_config(opened, option, 0, nullptr));
    // Only in this mode can a file be read that another program has given a write-ahead log.
    execute("PRAGMA locking_mode = EXCLUSIVE");
}

void Database::check(int code) {
    const std::string failure = vfs_.takeFailure();
    if (code == SQLITE_OK) return;
    if (code == SQLITE_NOTADB) throw std::runtime_error("it is not a store");
    throw std::runtime_error(failure.empty() ? sqlite3_errmsg(get()) : failure);
}

void Database::execute(const std::string& sql) {
    check(sqlite3_exec(get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::rollBack() {
    if (sqlite3_get_autocommit(get()) == 0)
        sqlite3_exec(get(), "ROLLBACK", nullptr, nullptr, nullptr);
    vfs_.takeFailure();
}

Database::Statement Database::prepare(const char* sql) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(get(), sql, -1, &statement, nullptr));
    return Statement(statement);
}

bool Database::step(const Statement& statement) {
    const int code = sqlite3_step(statement.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) check(code);
    return code == SQLITE_ROW;
}

std::int64_t Database::number(const char* sql) {
    const Statement query = prepare(sql);
    return step(query) ? sqlite3_column_int64(query.get(), 0) : 0;
}

std::string Database::findDamage() {
    const Statement query = prepare("PRAGMA integrity_check(1)");
    const auto* text = step(query) ? sqlite3_column_text(query.get(), 0) : nullptr;
    std::string verdict = text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
    std::ranges::replace(verdict, '\n', ' ');
    return verdict == "ok" ? "" : verdict;
}

std::span<const std::byte> blobAt(const Database::Statement& statement, int column) {
    const void* bytes = sqlite3_column_blob(statement.get(), column);
    return {static_cast<const std::byte*>(bytes),
            static_cast<std::size_t>(sqlite3_column_bytes(statement.get(), column))};
}

}  // namespace scree::store
