#include "streaming/sqlite_store.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "base/os.hpp"
#include "streaming/store/schema.hpp"
#include "streaming/store/store_files.hpp"

namespace scree {
namespace {

using Statement = store::Database::Statement;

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

struct SqliteStore::Connection {
    Connection(const std::filesystem::path& file, bool onlyReads)
        : readOnly(onlyReads),
          files(file, onlyReads ? store::Use::Read : store::Use::Write),
          database(files.forSqlite()) {
        if (readOnly) database.execute("BEGIN");
        const bool blank = store::identify(database, !readOnly);
        if (!readOnly) {
            // Other programs would apply another store's journal to this file.
            files.clearAwayOtherJournal();
            database.execute(
                "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4000000;"
                "PRAGMA journal_mode = DELETE");
            if (blank) store::createTables(database);
            store::dropStaged(database);
            findStaged = database.prepare("SELECT bytes FROM staged WHERE key = ?");
        }
        findCommitted = database.prepare("SELECT bytes FROM records WHERE key = ?");
        findKey = database.prepare("SELECT key FROM known WHERE key = ?");
        files.endTurn();
    }

    bool readOnly;
    store::StoreFiles files;
    store::Database database;
    Statement findStaged;
    Statement findCommitted;
    Statement findKey;
};

template <class Work>
std::invoke_result_t<Work, SqliteStore::Connection&> SqliteStore::guarded(const Work& work) {
    const store::InSqlite inSqlite;
    // A backup may go on once the file is whole again, or is known not to be.
    const auto endTurn = [](Connection* open) { open->files.endTurn(); };
    const std::unique_ptr<Connection, decltype(endTurn)> turn(connection_.get());
    try {
        connection_->files.requireNotOverwritten();
        return work(*connection_);
    } catch (const std::runtime_error& error) {
        if (!connection_->readOnly) connection_->database.rollBack();
        return Error{error.what()};
    }
}

Result<std::unique_ptr<SqliteStore>> SqliteStore::open(const std::filesystem::path& file,
                                                       bool readOnly) {
    std::unique_ptr<SqliteStore> opened(new SqliteStore);
    try {
        const store::InSqlite inSqlite;
        opened->connection_ = std::make_unique<Connection>(file, readOnly);
    } catch (const std::runtime_error& error) {
        return Error{fmt::format("{}: {}", os::utf8Of(file), error.what())};
    }
    return opened;
}

SqliteStore::~SqliteStore() {
    const store::InSqlite inSqlite;
    connection_.reset();
}

void SqliteStore::abandon() {
    connection_->files.abandon();
}

Result<std::vector<std::byte>> SqliteStore::read(std::uint64_t key) {
    return guarded([&](Connection& open) -> Result<std::vector<std::byte>> {
        for (const Statement* query : {&open.findStaged, &open.findCommitted, &open.findKey}) {
            if (!*query) continue;
            const Resetter resetter(query->get());
            open.database.check(
                sqlite3_bind_int64(query->get(), 1, static_cast<std::int64_t>(key)));
            if (!open.database.step(*query)) continue;
            const std::span<const std::byte> bytes = store::blobAt(*query, 0);
            if (query == &open.findKey || bytes.empty()) return Error{"its record is lost"};
            return std::vector(bytes.begin(), bytes.end());
        }
        return std::vector<std::byte>();
    });
}

Status SqliteStore::write(std::span<const Record> records) {
    return guarded([&](Connection& open) {
        store::Database& database = open.database;
        open.files.site().requireInPlace();
        const Statement insert = database.prepare("INSERT OR REPLACE INTO staged VALUES (?, ?)");
        store::beginWriting(database);
        for (const Record& record : records) {
            const Resetter resetter(insert.get());
            database.check(
                sqlite3_bind_int64(insert.get(), 1, static_cast<std::int64_t>(record.key)));
            database.check(sqlite3_bind_blob64(insert.get(), 2, record.bytes.data(),
                                               record.bytes.size(), SQLITE_STATIC));
            database.step(insert);
        }
        database.execute("COMMIT");
        return Status{};
    });
}

Status SqliteStore::commit() {
    return guarded([](Connection& open) {
        open.files.site().requireInPlace();
        store::commitStaged(open.database);
        open.files.keep();
        return Status{};
    });
}

Result<std::vector<std::uint64_t>> SqliteStore::keys() {
    return guarded([](Connection& open) -> Result<std::vector<std::uint64_t>> {
        std::vector<std::uint64_t> found;
        const Statement query = open.database.prepare("SELECT key FROM known ORDER BY key");
        while (open.database.step(query))
            found.push_back(static_cast<std::uint64_t>(sqlite3_column_int64(query.get(), 0)));
        return found;
    });
}

Status SqliteStore::checkIntegrity() {
    return guarded([](Connection& open) {
        const std::string damage = open.database.findDamage();
        return damage.empty() ? Status{} : Error{"SQLite finds it damaged: " + damage};
    });
}

}  // namespace scree
