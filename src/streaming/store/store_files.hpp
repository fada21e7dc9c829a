// The files of one open store, with its locks. Calls throw std::runtime_error.
#pragma once

#include <optional>

#include "streaming/store/journal.hpp"
#include "streaming/store/vfs.hpp"

namespace scree::store {

/// One writer holds a store alone, and readers share it. A copier does not hold it against a
/// writer, but keeps its turn, for which the writer waits before it changes the file.
enum class Use : std::uint8_t { Write, Read, Copy };

/// The store's own file, which carries the journal's ticket from the first change of a transaction
/// until all are on the disk. SQLite never sees the ticket.
class TicketedFile final : public PlainFile {
public:
    TicketedFile(const os::File& file, const RollbackJournal& journal)
        : PlainFile(file), file_(file), journal_(journal) {}

    /// The ticket of the write that the file is in the middle of, or 0.
    Ticket ticket() const;
    /// Remembers the file's present edition, which changes with each write.
    void noteEdition() { edition_ = readEdition(); }
    /// Throws if another file has been copied over it since noteEdition() or its last sync.
    void requireOwnEdition() const;

    std::size_t read(std::uint64_t offset, std::span<std::byte> bytes) override;
    void write(std::uint64_t offset, std::span<const std::byte> bytes) override;
    void truncate(std::uint64_t size) override;
    void sync() override;

    void takeTurn();
    void endTurn();

private:
    void beginChange();
    std::uint32_t readEdition() const;

    const os::File& file_;
    const RollbackJournal& journal_;
    Ticket written_ = 0;                    ///< What is known to be on the disk.
    std::optional<std::uint32_t> edition_;  ///< Unknown during a change.
    bool hasTurn_ = false;
};

/// A store has such a log only if another program has put it in WAL mode, which a writer ends.
class WriteAheadLog final : public PlainFile {
public:
    explicit WriteAheadLog(const Site& store) : PlainFile(file_), store_(store) {}

    /// Opens one that is there, unless the store is not in that mode and so cannot own it.
    void adopt();
    void write(std::uint64_t offset, std::span<const std::byte> bytes) override;
    void remove() override;
    void abandon() { file_.abandon(); }

private:
    std::string name() const { return store_.name + "-wal"; }

    const Site& store_;
    os::File file_;
};

class StoreFiles {
public:
    /// Opens the files, takes the store's turn, and adopts any journal that SQLite must apply.
    StoreFiles(const std::filesystem::path& path, Use use);
    StoreFiles(const StoreFiles&) = delete;
    StoreFiles& operator=(const StoreFiles&) = delete;
    /// Removes a file that it made, unless keep() was called.
    ~StoreFiles();

    Vfs::Files forSqlite() { return {&pages_, &journal_, &log_}; }
    const Site& site() const { return site_; }
    /// Locks are only advice, so a plain copy can overwrite a store that is open.
    void requireNotOverwritten() const { pages_.requireOwnEdition(); }
    void clearAwayOtherJournal() const { journal_.clearAway(); }
    void endTurn() { pages_.endTurn(); }
    void keep() { discards_ = false; }
    /// Closes them in a child of fork(), and changes nothing.
    void abandon();

private:
    void create();
    void adoptJournal();

    Site site_;
    RollbackJournal journal_{site_};
    TicketedFile pages_{site_.file, journal_};
    WriteAheadLog log_{site_};
    bool discards_ = false;
};

}  // namespace scree::store
