// A store, with the records that have yet to be written to it. Only jobs use it once any has been
// added, except where a member says otherwise.
#pragma once

#include <map>
#include <mutex>

#include <scree/streaming.hpp>

#include "streaming/records.hpp"

namespace scree {

class PackedStore {
public:
    /// Errors begin with `name`.
    PackedStore(Store& store, std::string name, bool readOnly)
        : store_(store), name_(std::move(name)), readOnly_(readOnly) {}

    /// Calls `decode` with a record's body, and returns whether there is one. It throws
    /// StreamError, for what `decode` throws too.
    bool read(RecordKey key, const std::function<void(std::span<const std::byte>)>& decode);
    /// Writes what `encode` saves, sooner or later. A failure waits for commit().
    void write(RecordKey key, const std::function<void(Archive&)>& encode);
    Status commit(std::uint64_t tick);
    /// Makes a call, and turns what it throws into an Error. Any error is kept for status().
    Status attempt(const std::function<Status()>& call);
    /// Sets the tick of the last commit, and clears any error of writing.
    void setCommittedTick(std::uint64_t tick);

    /// Any thread may call these.
    StreamStatus status() const;
    Error error(std::string_view cause) const;

private:
    /// Hands over all that is unwritten.
    Status flush();
    void publishBacklog();

    Store& store_;
    std::string name_;
    bool readOnly_;
    Packer packer_;
    std::map<std::uint64_t, Blob> unwritten_;
    std::size_t backlog_ = 0;     ///< The bytes in `unwritten_`.
    std::size_t sinceFlush_ = 0;  ///< The bytes written since the last flush, even if that failed.
    /// The digests of the head records as last read or written, so that unchanged ones are skipped.
    std::map<std::uint64_t, std::pair<std::uint64_t, std::uint64_t>> digests_;
    /// Records that could not even be encoded. No commit is whole until they are written again.
    std::map<std::uint64_t, Error> lost_;

    mutable std::mutex statusMutex_;
    StreamStatus status_;
};

}  // namespace scree
