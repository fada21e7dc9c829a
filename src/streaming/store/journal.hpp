// SQLite's rollback journal, tied to one write of one file instead of to a name.
//
// Each write gets a random ticket, which is put in the journal's header and, for as long as the
// store is half written, in the store's. So a journal is applied only to the very file that it can
// mend (docs/streaming.md).
#pragma once

#include "streaming/store/site.hpp"
#include "streaming/store/sqlite_file.hpp"

namespace scree::store {

/// A random number that names one write. 0 stands for none.
using Ticket = std::uint64_t;

/// A ticket as it lies in a file. One that is half written or damaged reads as none.
struct TicketBytes {
    static TicketBytes of(Ticket ticket) { return {ticket, ~ticket}; }
    Ticket get() const { return complement == ~ticket ? ticket : 0; }

    Ticket ticket = 0;
    Ticket complement = 0;
};

inline constexpr std::string_view kJournalSuffix = "-journal";

/// It holds no file until it adopts one, or SQLite begins a write.
class RollbackJournal final : public PlainFile {
public:
    explicit RollbackJournal(const Site& store) : PlainFile(file_), store_(store) {}

    /// Adopts the journal that undoes a write. Throws if there is none.
    void adopt(Ticket ticket);
    /// Adopts a journal without a ticket, if there is one beside the store and it undoes a write to
    /// this very file. Throws if that cannot be told.
    void adoptUnticketed();
    bool adopted() const { return static_cast<bool>(file_); }
    bool writable() const { return file_.writable(); }
    /// Takes any other journal from beside the store, without harm to the store that it is for.
    void clearAway() const;

    /// The ticket of the write that it could undo now, or 0.
    Ticket ticket() const;

    void write(std::uint64_t offset, std::span<const std::byte> bytes) override;
    void remove() override;
    void abandon() { file_.abandon(); }

private:
    std::string usualName() const { return store_.name + std::string(kJournalSuffix); }
    os::File open(const std::string& name) const;
    /// Makes sure that it has a file, under the usual name.
    void claim();

    const Site& store_;
    os::File file_;
    std::string name_;  ///< Its name when it was opened.
};

}  // namespace scree::store
