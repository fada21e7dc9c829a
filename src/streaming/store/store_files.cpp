#include "streaming/store/store_files.hpp"

#include <array>

#include <fmt/format.h>

#include "base/text.hpp"

namespace scree::store {
namespace {

/// SQLite reserves these bytes of its header, and neither reads nor sets them.
constexpr std::uint64_t kTicketOffset = 72;
/// The header has its change counter twice. SQLite asks only that the two agree, and would change
/// them once in a session, so they get a part of each ticket instead.
constexpr std::array<std::uint64_t, 2> kEditionOffsets = {24, 92};

std::span<const std::byte> bytesOf(const TicketBytes& ticket) {
    return std::as_bytes(std::span(&ticket, 1));
}

}  // namespace

Ticket TicketedFile::ticket() const {
    TicketBytes found;
    file_.read(kTicketOffset, std::as_writable_bytes(std::span(&found, 1)));
    return found.get();
}

std::uint32_t TicketedFile::readEdition() const {
    std::uint32_t found = 0;
    file_.read(kEditionOffsets[0], std::as_writable_bytes(std::span(&found, 1)));
    return found;
}

void TicketedFile::requireOwnEdition() const {
    if (edition_ && *edition_ != readEdition())
        throw std::runtime_error("the file has been overwritten while it was open");
}

std::size_t TicketedFile::read(std::uint64_t offset, std::span<std::byte> bytes) {
    const std::size_t count = file_.read(offset, bytes);
    copyOverlap(kTicketOffset, bytesOf({}), offset, bytes.first(count));
    return count;
}

void TicketedFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    beginChange();
    if (offset != 0 || written_ == 0) return file_.write(offset, bytes);
    std::vector page(bytes.begin(), bytes.end());
    copyOverlap(kTicketOffset, bytesOf(TicketBytes::of(written_)), 0, page);
    const auto edition = static_cast<std::uint32_t>(written_);
    for (const std::uint64_t place : kEditionOffsets)
        copyOverlap(place, std::as_bytes(std::span(&edition, 1)), 0, page);
    file_.write(0, page);
}

void TicketedFile::truncate(std::uint64_t size) {
    beginChange();
    if (size <= kTicketOffset) written_ = 0;
    file_.truncate(size);
}

// The syncs keep the order through a power cut: the ticket comes before any page and goes after the
// last, and it has gone before the journal does.

void TicketedFile::beginChange() {
    takeTurn();
    edition_.reset();
    if (written_ != 0) return;
    const Ticket due = journal_.ticket();
    if (due == 0) return;
    file_.write(kTicketOffset, bytesOf(TicketBytes::of(due)));
    file_.sync();
    written_ = due;
}

void TicketedFile::sync() {
    file_.sync();
    written_ = 0;
    noteEdition();
    if (ticket() == 0) return;
    takeTurn();
    file_.write(kTicketOffset, bytesOf({}));
    file_.sync();
}

void TicketedFile::takeTurn() {
    if (!hasTurn_ && !file_.takeTurn()) throw std::runtime_error(kInUse);
    hasTurn_ = true;
}

void TicketedFile::endTurn() {
    if (std::exchange(hasTurn_, false)) file_.endTurn();
}

void WriteAheadLog::adopt() {
    constexpr std::uint64_t kModeOffset = 19;
    std::byte mode{};
    store_.file.read(kModeOffset, {&mode, 1});
    if (mode == std::byte{2}) file_ = store_.folder.open(name(), false);
}

void WriteAheadLog::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    if (!file_) file_ = store_.folder.create(name(), store_.file);
    file_.write(offset, bytes);
}

void WriteAheadLog::remove() {
    if (store_.folder.names(name(), file_)) store_.folder.remove(name());
    file_ = {};
}

StoreFiles::StoreFiles(const std::filesystem::path& path, Use use)
    : site_(path, use == Use::Write) {
    if (use == Use::Write) create();
    const os::File& file = site_.file;
    if (!file) throw std::runtime_error("cannot read: no such file or directory");
    pages_.takeTurn();
    if (use == Use::Copy && file.heldByWriter()) {
        if (pages_.ticket() == 0) return;
        throw std::runtime_error(
            "the program that has it open could not finish a write; try again once that has "
            "committed or ended");
    }
    if (!file.hold(use == Use::Write)) throw std::runtime_error(kInUse);
    // Another writer may have come and gone since it was made.
    discards_ = discards_ && file.size() == 0;
    if (file.size() > 0) adoptJournal();
    log_.adopt();
    pages_.noteEdition();
}

StoreFiles::~StoreFiles() {
    try {
        if (!discards_ || !site_.folder.names(site_.name, site_.file)) return;
        site_.folder.remove(site_.name);
        journal_.remove();
    } catch (const std::exception&) {
        return;  // What is left opens as a new store.
    }
}

void StoreFiles::create() {
    const std::size_t longest = site_.folder.longestName(site_.name) - kJournalSuffix.size();
    if (site_.name.size() > longest) {
        throw std::runtime_error(fmt::format(
            "its name has {} bytes, but may have only {}, to leave room for its journal's",
            site_.name.size(), longest));
    }
    while (!site_.file) {
        site_.file = site_.folder.create(site_.name, {});
        discards_ = static_cast<bool>(site_.file);
        if (!site_.file) site_.file = site_.folder.open(site_.name, true);
    }
}

void StoreFiles::adoptJournal() {
    if (const Ticket ticket = pages_.ticket(); ticket != 0) {
        journal_.adopt(ticket);
    } else {
        journal_.adoptUnticketed();
    }
    if (!journal_.adopted() || (site_.file.writable() && journal_.writable())) return;
    throw std::runtime_error(fmt::format(
        "a crash has left it half written, which cannot be undone while it or {} is read-only; "
        "make both writable, or copy both to a folder of your own, and open it once",
        inQuotes(site_.name + std::string(kJournalSuffix))));
}

void StoreFiles::abandon() {
    site_.file.abandon();
    journal_.abandon();
    log_.abandon();
}

}  // namespace scree::store
