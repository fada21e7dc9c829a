#include "streaming/store/schema.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "streaming/records.hpp"

namespace scree::store {
namespace {

constexpr std::int64_t kApplicationId = 0x53637265;  // "Scre"

// Writes go to `staged`, each batch in a transaction of its own. In one long transaction, a full
// disk would roll back earlier batches too, whose chunks have left memory.
// `known` repeats the keys, so that a record lost to damage is not taken for one never written.
constexpr const char* kTables = R"(
    CREATE TABLE records(key INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
    CREATE TABLE known(key INTEGER PRIMARY KEY);)";
constexpr const char* kStagedTable =
    "CREATE TABLE staged(key INTEGER PRIMARY KEY, bytes BLOB NOT NULL);";

}  // namespace

bool identify(Database& database, bool mayBeBlank) {
    const std::int64_t application = database.number("PRAGMA application_id");
    if (application == 0 && database.number("SELECT count(*) FROM sqlite_master") == 0) {
        if (!mayBeBlank) throw std::runtime_error("the store holds no world");
        return true;
    }
    if (application != kApplicationId)
        throw std::runtime_error("it is an SQLite file, but not a store of Scree's");
    if (const std::int64_t format = database.number("PRAGMA user_version"); format != kStoreFormat)
        throw std::runtime_error(describeNewer(static_cast<std::uint32_t>(format)));
    return false;
}

void beginWriting(Database& database) {
    // This puts the file's header in the journal, so that any program which applies the journal
    // also wipes the ticket.
    database.execute(fmt::format("BEGIN; PRAGMA user_version = {}", kStoreFormat));
}

void createTables(Database& database) {
    beginWriting(database);
    database.execute(fmt::format("PRAGMA application_id = {}; {} {} COMMIT", kApplicationId,
                                 kTables, kStagedTable));
}

void dropStaged(Database& database) {
    try {
        if (database.number("SELECT count(*) FROM staged") == 0) return;
        beginWriting(database);
        database.execute("DELETE FROM staged; COMMIT");
    } catch (const std::runtime_error&) {
        if (sqlite3_errcode(database.get()) != SQLITE_CORRUPT) throw;
        database.rollBack();
        // It holds nothing that was committed. Dropping it would have to read it.
        beginWriting(database);
        database.execute(fmt::format("ALTER TABLE staged RENAME TO damaged_{}; {} COMMIT",
                                     database.number("SELECT count(*) FROM sqlite_master"),
                                     kStagedTable));
    }
}

void commitStaged(Database& database) {
    if (database.number("SELECT EXISTS (SELECT 1 FROM staged)") == 0) return;
    beginWriting(database);
    database.execute(R"(
        INSERT OR REPLACE INTO records SELECT key, bytes FROM staged;
        INSERT OR IGNORE INTO known SELECT key FROM staged;
        DELETE FROM staged;
        COMMIT;)");
}

}  // namespace scree::store
