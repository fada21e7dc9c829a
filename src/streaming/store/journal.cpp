#include "streaming/store/journal.hpp"

#include <array>
#include <random>

#include <fmt/format.h>

#include "base/text.hpp"
#include "streaming/store/journal_trial.hpp"

namespace scree::store {
namespace {

/// SQLite pads its 28 bytes to a sector, and never reads the padding.
struct JournalHeader {
    /// SQLite writes its signature once all before it is on the disk, and wipes it to commit.
    bool hot() const { return sqlites[0] != std::byte{0}; }

    std::array<std::byte, 32> sqlites{};
    TicketBytes ticket;
    std::uint64_t storeSerial = 0;
};

JournalHeader headerOf(const os::File& journal) {
    JournalHeader header;
    if (journal) journal.read(0, std::as_writable_bytes(std::span(&header, 1)));
    return header;
}

/// SQLite's own generator would give a child of fork() the same tickets as its parent.
Ticket drawTicket() {
    std::random_device source;
    return std::uniform_int_distribution<Ticket>(1)(source);
}

/// Where a journal is put when another store takes its name.
std::string nameAside(const os::File& journal) {
    return fmt::format("scree-{}{}", journal.serial(), kJournalSuffix);
}

}  // namespace

os::File RollbackJournal::open(const std::string& name) const {
    if (name.size() > store_.folder.longestName(name)) return {};
    try {
        return store_.folder.open(name, false);
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("its journal {}: {}", inQuotes(name), error.what()));
    }
}

void RollbackJournal::adopt(Ticket ticket) {
    const auto adopts = [&](const std::string& name) {
        os::File found = open(name);
        const JournalHeader header = headerOf(found);
        if (!header.hot() || header.ticket.get() != ticket) return false;
        // A copy of a half-written store must not use up the journal that its original needs.
        if (name != usualName() && header.storeSerial != store_.file.serial()) return false;
        file_ = std::move(found);
        name_ = name;
        return true;
    };
    if (adopts(usualName())) return;
    // The store may have been renamed since.
    for (const std::string& name : store_.folder.list()) {
        try {
            if (name.ends_with(kJournalSuffix) && adopts(name)) return;
        } catch (const std::runtime_error&) {
            continue;  // It is another program's.
        }
    }
    throw std::runtime_error(fmt::format(
        "it is half written, and the journal that undoes that is not beside it; copy the {} file "
        "from where the store was to {}, or restore a backup",
        kJournalSuffix, inQuotes(usualName())));
}

void RollbackJournal::adoptUnticketed() {
    os::File found = open(usualName());
    const JournalHeader header = headerOf(found);
    if (!header.hot() || header.ticket.get() != 0) return;
    const Verdict verdict = tryJournal(store_.file, found);
    if (verdict == Verdict::Unclear) {
        throw std::runtime_error(fmt::format(
            "a crash has left {}, which does not fit this file; if this is a backup that was "
            "copied over the store, delete that journal",
            inQuotes(usualName())));
    }
    if (verdict == Verdict::NotNeeded) return;
    file_ = std::move(found);
    name_ = usualName();
}

void RollbackJournal::clearAway() const {
    const os::File other = open(usualName());
    if (!other || store_.folder.names(usualName(), file_)) return;
    // Asked after the opening, this shows that it is not the journal of a store that came later.
    store_.requireInPlace();
    // Whoever changes a journal's name has its turn, so the name cannot pass to another meanwhile.
    other.takeTurn();
    if (!store_.folder.names(usualName(), other)) return;
    const JournalHeader header = headerOf(other);
    const bool mayMendAnother =
        header.hot() && header.ticket.get() != 0 && header.storeSerial != store_.file.serial();
    if (mayMendAnother || other.heldByWriter() || !store_.folder.remove(usualName()))
        store_.folder.rename(usualName(), nameAside(other));
}

void RollbackJournal::claim() {
    while (name_ != usualName() || !store_.folder.names(name_, file_)) {
        store_.requireInPlace();
        remove();
        clearAway();
        name_ = usualName();
        try {
            file_ = store_.folder.create(name_, store_.file);
        } catch (const std::runtime_error& error) {
            throw std::runtime_error(
                fmt::format("its journal {}: {}", inQuotes(name_), error.what()));
        }
        if (!file_) continue;
        // Once it is held it is never deleted by another, so the loop's test settles the matter.
        file_.takeTurn();
        file_.hold(true);
        file_.endTurn();
        store_.folder.sync();
    }
}

Ticket RollbackJournal::ticket() const {
    const JournalHeader header = headerOf(file_);
    return header.hot() ? header.ticket.get() : 0;
}

void RollbackJournal::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    // SQLite writes the padding only as it begins a transaction.
    if (offset != 0 || bytes.size() < sizeof(JournalHeader)) return file_.write(offset, bytes);
    claim();
    const JournalHeader header{{}, TicketBytes::of(drawTicket()), store_.file.serial()};
    constexpr std::size_t kOurs = sizeof header.sqlites;
    std::vector sector(bytes.begin(), bytes.end());
    copyOverlap(kOurs, std::as_bytes(std::span(&header, 1)).subspan(kOurs), 0, sector);
    file_.write(0, sector);
}

void RollbackJournal::remove() {
    const os::File leaving = std::move(file_);
    if (!leaving) return;
    leaving.takeTurn();
    for (const std::string& name : {name_, nameAside(leaving)}) {
        if (store_.folder.names(name, leaving)) store_.folder.remove(name);
    }
}

}  // namespace scree::store
