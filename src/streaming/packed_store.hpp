// A store, with what has yet to be written to it. Only the job queue uses it, but for status().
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
    /// Returns what a game's store throws as an Error too, and keeps any error for status().
    Status attempt(const std::function<Status()>& call);
    /// It was opened at this commit.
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
    std::size_t backlog_ = 0;     ///< The bytes of those.
    std::size_t sinceFlush_ = 0;  ///< Bytes, whether that succeeded or not.
    /// Of the head records as last read or written, so that one which is the same is skipped.
    std::map<std::uint64_t, std::pair<std::uint64_t, std::uint64_t>> digests_;
    /// Records that could not even be encoded. No commit is whole until they are written again.
    std::map<std::uint64_t, Error> lost_;

    mutable std::mutex statusMutex_;
    StreamStatus status_;
};

}  // namespace scree
