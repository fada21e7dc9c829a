#include "streaming/sqlite_store.hpp"

#include <stdexcept>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>

#include "streaming/records.hpp"

namespace scree {
namespace {

constexpr std::int64_t kApplicationId = 0x53637265;  // "Scre"
/// The VFS that takes no locks of its own: a FileLock stands in for them.
constexpr const char* kUnlockedFiles = "unix-none";

// Writes go to `staged`, each batch in a transaction of its own. In one long transaction, a full
// disk would roll back earlier batches too, whose chunks have left memory.
// `known` repeats the keys, so that a record lost to damage is not taken for one never written.
constexpr const char* kTables = R"(
    CREATE TABLE records(key INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
    CREATE TABLE known(key INTEGER PRIMARY KEY);)";
constexpr const char* kStagedTable =
    "CREATE TABLE staged(key INTEGER PRIMARY KEY, bytes BLOB NOT NULL);";

constexpr const char* kCommit = R"(
    BEGIN;
    INSERT OR REPLACE INTO records SELECT key, bytes FROM staged;
    INSERT OR IGNORE INTO known SELECT key FROM staged;
    DELETE FROM staged;
    COMMIT;)";

/// A statement that is left running would keep its transaction open.
class Resetter {
public:
    explicit Resetter(sqlite3_stmt* statement) : statement_(statement) {}
    Resetter(const Resetter&) = delete;
    Resetter& operator=(const Resetter&) = delete;
    ~Resetter() { sqlite3_reset(statement_); }

private:
    sqlite3_stmt* statement_;
};

}  // namespace

void SqliteStore::Closer::operator()(sqlite3* database) const {
    sqlite3_close_v2(database);
}

void SqliteStore::Closer::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

template <class Work>
std::invoke_result_t<Work> SqliteStore::guarded(const Work& work) {
    try {
        return work();
    } catch (const std::runtime_error& error) {
        if (!readOnly_ && database_ && sqlite3_get_autocommit(database_.get()) == 0)
            sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        return Error{error.what()};
    }
}

Result<std::unique_ptr<SqliteStore>> SqliteStore::open(const std::filesystem::path& file,
                                                       bool readOnly) {
    Result<std::unique_ptr<FileLock>> lock = FileLock::take(file, !readOnly);
    if (!lock) return lock.error();
    auto store = std::make_unique<SqliteStore>();
    store->lock_ = *std::move(lock);
    store->readOnly_ = readOnly;
    // Two readers must not both undo what a crash has left.
    if (readOnly) store->lock_->takeTurn();
    const Status status = store->guarded([&] {
        store->connect(file);
        return Status{};
    });
    if (readOnly) store->lock_->endTurn();
    if (!status) return Error{fmt::format("{}: {}", file.string(), status.error().message)};
    return store;
}

void SqliteStore::connect(const std::filesystem::path& file) {
    // Made absolute, no name has a special meaning to SQLite.
    const std::u8string name = std::filesystem::absolute(file).u8string();
    sqlite3* opened = nullptr;
    // A reader writes too, if a crash has left a transaction to undo.
    const int code = sqlite3_open_v2(reinterpret_cast<const char*>(name.c_str()), &opened,
                                     SQLITE_OPEN_READWRITE, kUnlockedFiles);
    database_.reset(opened);
    check(code);
    // The file may come from anyone, and must not get to run code.
    for (const int option : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW,
                             SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        check(sqlite3_db_config(opened, option, 0, nullptr));
    // Only in this mode can a file be read that another program has given a write-ahead log.
    execute("PRAGMA locking_mode = EXCLUSIVE");
    execute(readOnly_ ? "BEGIN"
                      : "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4000000;"
                        "BEGIN EXCLUSIVE");

    const std::int64_t application = number("PRAGMA application_id");
    if (application == 0 && number("SELECT count(*) FROM sqlite_master") == 0) {
        if (readOnly_) throw std::runtime_error("the store holds no world");
        execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {} {}",
                            kApplicationId, kStoreFormat, kTables, kStagedTable));
    } else if (application != kApplicationId) {
        throw std::runtime_error("it is an SQLite file, but not a store of Scree's");
    } else if (const std::int64_t format = number("PRAGMA user_version"); format != kStoreFormat) {
        throw std::runtime_error(describeNewer(static_cast<std::uint32_t>(format)));
    }
    if (!readOnly_) {
        execute("COMMIT; PRAGMA journal_mode = DELETE");
        dropStaged();
        findStaged_ = prepare("SELECT bytes FROM staged WHERE key = ?");
    }
    findCommitted_ = prepare("SELECT bytes FROM records WHERE key = ?");
    findKey_ = prepare("SELECT key FROM known WHERE key = ?");
}

void SqliteStore::dropStaged() {
    try {
        if (number("SELECT count(*) FROM staged") > 0) execute("DELETE FROM staged");
    } catch (const std::runtime_error&) {
        if (sqlite3_errcode(database_.get()) != SQLITE_CORRUPT) throw;
        // It holds nothing that was committed. Dropping it would have to read it.
        execute(fmt::format("BEGIN; ALTER TABLE staged RENAME TO damaged_{}; {} COMMIT",
                            number("SELECT count(*) FROM sqlite_master"), kStagedTable));
    }
}

/// What was written to a file that has lost its name would never be read again.
void SqliteStore::requireInPlace() const {
    if (!lock_->inPlace()) throw std::runtime_error("the file has been moved, replaced or deleted");
}

Result<std::vector<std::byte>> SqliteStore::read(std::uint64_t key) {
    return guarded([&]() -> Result<std::vector<std::byte>> {
        for (const Statement* query : {&findStaged_, &findCommitted_, &findKey_}) {
            if (!*query) continue;
            const Resetter resetter(query->get());
            check(sqlite3_bind_int64(query->get(), 1, static_cast<std::int64_t>(key)));
            if (!step(*query)) continue;
            const auto* bytes = static_cast<const std::byte*>(sqlite3_column_blob(query->get(), 0));
            if (query == &findKey_ || bytes == nullptr) return Error{"its record is lost"};
            return std::vector(bytes, bytes + sqlite3_column_bytes(query->get(), 0));
        }
        return std::vector<std::byte>();
    });
}

Status SqliteStore::write(std::span<const Record> records) {
    return guarded([&] {
        requireInPlace();
        const Statement insert = prepare("INSERT OR REPLACE INTO staged VALUES (?, ?)");
        execute("BEGIN");
        for (const Record& record : records) {
            const Resetter resetter(insert.get());
            check(sqlite3_bind_int64(insert.get(), 1, static_cast<std::int64_t>(record.key)));
            check(sqlite3_bind_blob64(insert.get(), 2, record.bytes.data(), record.bytes.size(),
                                      SQLITE_STATIC));
            step(insert);
        }
        execute("COMMIT");
        return Status{};
    });
}

Status SqliteStore::commit() {
    return guarded([&] {
        requireInPlace();
        if (number("SELECT EXISTS (SELECT 1 FROM staged)") != 0) execute(kCommit);
        return Status{};
    });
}

Result<std::vector<std::uint64_t>> SqliteStore::keys() {
    return guarded([&]() -> Result<std::vector<std::uint64_t>> {
        std::vector<std::uint64_t> found;
        for (const Statement query = prepare("SELECT key FROM known ORDER BY key"); step(query);)
            found.push_back(static_cast<std::uint64_t>(sqlite3_column_int64(query.get(), 0)));
        return found;
    });
}

Status SqliteStore::checkIntegrity() {
    return guarded([&] {
        const Statement query = prepare(
            "SELECT replace(integrity_check, char(10), ' ') FROM pragma_integrity_check(1)");
        const auto* text = step(query) ? sqlite3_column_text(query.get(), 0) : nullptr;
        const std::string verdict = text != nullptr ? reinterpret_cast<const char*>(text) : "";
        return verdict == "ok" ? Status{} : Error{"SQLite finds it damaged: " + verdict};
    });
}

void SqliteStore::check(int code) const {
    if (code == SQLITE_OK) return;
    if (code == SQLITE_NOTADB) throw std::runtime_error("it is not a store");
    std::string cause = sqlite3_errmsg(database_.get());
    const int system = database_ ? sqlite3_system_errno(database_.get()) : 0;
    if ((code == SQLITE_CANTOPEN || code == SQLITE_IOERR) && system != 0)
        cause += ": " + std::generic_category().message(system);
    throw std::runtime_error(cause);
}

void SqliteStore::execute(const std::string& sql) {
    check(sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

SqliteStore::Statement SqliteStore::prepare(const char* sql) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr));
    return Statement(statement);
}

bool SqliteStore::step(const Statement& statement) {
    const int code = sqlite3_step(statement.get());
    if (code != SQLITE_ROW && code != SQLITE_DONE) check(code);
    return code == SQLITE_ROW;
}

std::int64_t SqliteStore::number(const char* sql) {
    const Statement query = prepare(sql);
    return step(query) ? sqlite3_column_int64(query.get(), 0) : 0;
}

}  // namespace scree
