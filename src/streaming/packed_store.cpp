#include "streaming/packed_store.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/float_mode.hpp"
#include "io/save_container.hpp"
#include "streaming/tuning.hpp"

namespace scree {
namespace {

std::pair<std::uint64_t, std::uint64_t> digestOf(std::span<const std::byte> bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
}

/// Calls in the game's floating-point mode, since the store may be the game's own code.
template <class Call>
auto asHost(const Call& call) {
    const HostFloats floats;
    return call();
}

}  // namespace

bool PackedStore::read(RecordKey key,
                       const std::function<void(std::span<const std::byte>)>& decode) {
    try {
        const auto waiting = unwritten_.find(key.number);
        const Result<Blob> record = waiting != unwritten_.end()
                                        ? waiting->second
                                        : asHost([&] { return store_.read(key.number); });
        if (!record) throw std::runtime_error(record.error().message);
        if (record->empty()) return false;
        const Blob payload = packer_.unpack(key, *record);
        if (key.kind() == RecordKey::Kind::Head) digests_[key.number] = digestOf(payload);
        decode(payload);
        return true;
    } catch (const StreamError&) {
        throw;
    } catch (const NewerData& newer) {
        throw StreamError(error(newer.what()).message);
    } catch (const MalformedData& fault) {
        throw StreamError(
            error(fmt::format("{} is damaged: {}", key.describe(), fault.what())).message);
    } catch (const std::exception& fault) {
        throw StreamError(
            error(fmt::format("{} cannot be read: {}", key.describe(), fault.what())).message);
    } catch (...) {
        throw StreamError(
            error(key.describe() + " cannot be read: the store threw an exception").message);
    }
}

void PackedStore::write(RecordKey key, const std::function<void(Archive&)>& encode) {
    const Status packed = attempt([&] {
        Archive archive;
        encode(archive);
        const std::span<const std::byte> payload = archive.finish();
        const bool head = key.kind() == RecordKey::Kind::Head;
        if (head && digests_[key.number] == digestOf(payload)) return Status{};
        Blob record = packer_.pack(key, payload);
        Blob& slot = unwritten_[key.number];
        backlog_ += record.size() - slot.size();
        sinceFlush_ += record.size();
        slot = std::move(record);
        if (head) digests_[key.number] = digestOf(payload);
        return Status{};
    });
    lost_.erase(key.number);
    if (!packed) lost_[key.number] = packed.error();
    // After a failure the backlog is tried less and less often, so that the tries cost no more
    // than its growth.
    if (!readOnly_ && sinceFlush_ >= std::max(stream_tuning::kBatchBytes, backlog_ / 2))
        (void)flush();
    publishBacklog();
}

Status PackedStore::commit(std::uint64_t tick) {
    if (!lost_.empty()) return lost_.begin()->second;
    Status status = flush();
    if (status) status = attempt([&] { return asHost([&] { return store_.commit(); }); });
    publishBacklog();
    if (status) setCommittedTick(tick);
    return status;
}

void PackedStore::setCommittedTick(std::uint64_t tick) {
    const std::scoped_lock lock(statusMutex_);
    status_.committedTick = tick;
    status_.writeError.reset();
}

StreamStatus PackedStore::status() const {
    const std::scoped_lock lock(statusMutex_);
    return status_;
}

Error PackedStore::error(std::string_view cause) const {
    return {fmt::format("{}: {}", name_, cause)};
}

Status PackedStore::flush() {
    sinceFlush_ = 0;
    Status status = attempt([&]() -> Status {
        if (readOnly_) return Error{"it was opened for reading only"};
        std::vector<Store::Record> records;
        records.reserve(unwritten_.size());
        for (const auto& [key, bytes] : unwritten_) records.push_back({key, bytes});
        return records.empty() ? Status{} : asHost([&] { return store_.write(records); });
    });
    if (status) {
        unwritten_.clear();
        backlog_ = 0;
    }
    return status;
}

Status PackedStore::attempt(const std::function<Status()>& call) {
    std::string cause;
    try {
        const Status status = call();
        if (status) return {};
        cause = status.error().message;
    } catch (const std::exception& fault) {
        cause = fault.what();
    } catch (...) {
        cause = "the store threw an exception";
    }
    const Error failure = error("the world could not be written: " + cause);
    const std::scoped_lock lock(statusMutex_);
    status_.writeError = failure;
    return failure;
}

void PackedStore::publishBacklog() {
    const std::scoped_lock lock(statusMutex_);
    status_.unwrittenBytes = backlog_;
}

}  // namespace scree
