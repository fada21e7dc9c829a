// What a stream has done in its last ticks, so that restoring a snapshot can take it back.
#pragma once

#include <deque>
#include <variant>

#include "streaming/regions.hpp"

namespace scree {

class UndoLog {
public:
    using Era = std::shared_ptr<const void>;

    struct Thawed {
        Point chunk;
        ChunkImage image;  ///< As it was while it was frozen.
        bool isNew;        ///< It had never run.
    };
    struct Frozen {
        Point chunk;
        ChunkImage image;  ///< As the store has it now.
    };
    struct Parked {
        std::shared_ptr<const Parcel> parcel;
    };
    struct Revived {
        std::shared_ptr<const Parcel> parcel;
    };
    using Deed = std::variant<Thawed, Frozen, Parked, Revived>;

    explicit UndoLog(int ticks) : ticks_(static_cast<std::uint64_t>(ticks)) {}

    bool enabled() const { return ticks_ > 0; }
    /// `ended` is the era that the deed has put an end to.
    void add(const Era& ended, std::uint64_t tick, Deed deed);
    /// Forgets what is too old to be taken back at `tick`.
    void trim(std::uint64_t tick);
    /// Returns the deeds since an era, the last first, or nothing if some have been forgotten.
    std::optional<std::vector<Deed>> since(const Era& era) const;
    /// Forgets the deeds since an era.
    void cut(const Era& era);

private:
    struct Entry {
        Era ended;
        std::uint64_t tick;
        std::vector<Deed> deeds;
    };

    std::uint64_t ticks_;
    std::deque<Entry> entries_;
};

}  // namespace scree
