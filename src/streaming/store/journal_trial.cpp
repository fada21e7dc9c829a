#include "streaming/store/journal_trial.hpp"

#include <algorithm>
#include <map>

#include <xxhash.h>

#include "io/save_container.hpp"
#include "streaming/records.hpp"
#include "streaming/store/database.hpp"

namespace scree::store {
namespace {

/// The digests of records, by key.
using Digests = std::map<std::uint64_t, std::uint64_t>;

struct Survey {
    bool whole() const { return pagesWhole && recordsWhole; }

    bool pagesWhole = false;
    bool recordsWhole = false;
    // These hold only the records that pass their checksums.
    Digests records;
    Digests staged;
};

/// Digests the rows that pass their checksums, and returns whether all of them do.
bool digestRows(Database& database, const char* sql, Digests& digests) {
    Packer packer;
    bool whole = true;
    for (const Database::Statement query = database.prepare(sql); database.step(query);) {
        const auto key = static_cast<std::uint64_t>(sqlite3_column_int64(query.get(), 0));
        const std::span<const std::byte> bytes = blobAt(query, 1);
        try {
            packer.unpack({key}, bytes);
            digests[key] = XXH3_64bits(bytes.data(), bytes.size());
        } catch (const std::runtime_error&) {
            whole = false;
        }
    }
    return whole;
}

Survey survey(const os::File& store, SqliteFile* journal) {
    Survey found;
    try {
        TrialFile pages(store);
        Database database({&pages, journal});
        if (database.number("SELECT count(*) FROM sqlite_master") == 0)
            return {.pagesWhole = true, .recordsWhole = true};
        found.recordsWhole =
            digestRows(database, "SELECT key, bytes FROM records", found.records) &&
            database.number("SELECT count(*) FROM known") == std::ssize(found.records);
        digestRows(database, "SELECT key, bytes FROM staged", found.staged);
        found.pagesWhole = database.findDamage().empty();
    } catch (const std::runtime_error&) {
        found.pagesWhole = false;
    }
    return found;
}

/// Whether each record is as it was before a commit, or as that would have left it.
bool liesBetween(const Digests& records, const Digests& before, const Digests& after) {
    return std::ranges::all_of(records, [&](const auto& record) {
        const auto isIn = [&](const Digests& digests) {
            const auto found = digests.find(record.first);
            return found != digests.end() && found->second == record.second;
        };
        return isIn(before) || isIn(after);
    });
}

}  // namespace

Verdict tryJournal(const os::File& store, const os::File& journal) {
    const Survey now = survey(store, nullptr);
    TrialFile trial(journal);
    const Survey undone = survey(store, &trial);
    Digests committed = undone.staged;
    committed.insert(undone.records.begin(), undone.records.end());
    const bool interrupted = liesBetween(now.records, undone.records, committed);

    // A file that is not whole is no backup, unless it was damaged in some other way.
    if (!now.whole()) {
        return undone.whole() || (undone.pagesWhole && interrupted) ? Verdict::Needed
                                                                    : Verdict::Unclear;
    }
    // Undoing a write always gives a whole file back.
    if (!undone.whole()) return Verdict::NotNeeded;
    if (now.records == undone.records || now.records == committed) return Verdict::NotNeeded;
    // Half of a commit can pass every check, if it has replaced records where they lay.
    const bool keepsAll = std::ranges::all_of(
        undone.records, [&](const auto& record) { return now.records.contains(record.first); });
    return interrupted && keepsAll ? Verdict::Needed : Verdict::Unclear;
}

}  // namespace scree::store
