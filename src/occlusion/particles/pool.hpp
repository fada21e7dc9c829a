#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/mix.hpp"
#include "occlusion/space.hpp"

namespace scree::occlusion {

using Floats = std::array<float, 3>;

constexpr Vec3 widen(Floats a) {
    return {a[0], a[1], a[2]};
}

inline Floats narrow(Vec3 a) {
    return {roundToFloat(a.x), roundToFloat(a.y), roundToFloat(a.z)};
}

inline std::uint64_t digest(std::uint64_t state, Floats values) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(values);
    return mix64(state + (std::uint64_t{bits[0]} << 32 | bits[1]) + bits[2] * kGolden64);
}

/// A moment in milliseconds. It wraps round, so only differences mean anything.
using Moment = std::uint32_t;
inline constexpr double kMomentsPerSecond = 1000;
static_assert(kMaxLifetime * kMomentsPerSecond < 0x1p31);

inline Moment momentAt(double seconds) {
    return static_cast<Moment>(std::llround(seconds * kMomentsPerSecond));
}

inline double secondsBetween(Moment from, Moment to) {
    return static_cast<std::int32_t>(to - from) / kMomentsPerSecond;
}

inline constexpr std::uint8_t kResting = 1;
inline constexpr std::uint8_t kLanded = 2;  ///< It has begun to slide, so a graze is no hit.
inline constexpr std::uint8_t kDroplet = 4;
/// It rests outside the map, where a mesh has changed. It is checked when the map covers it again.
inline constexpr std::uint8_t kUnchecked = 8;

/// One particle, taken out of its block.
struct Mote {
    Floats position;  ///< From the emitter's origin, which stays near enough for floats.
    Floats velocity;
    Moment death;
    Moment birth;
    std::uint32_t id;
    std::uint8_t flags;
};

inline constexpr std::size_t kBlockSize = 2048;

/// Particles as a structure of arrays. A block is one thread's task, and fits in its cache.
struct alignas(64) Block {
    /// A cache line longer than needed, so that the planes do not compete for the same lines.
    template <class T>
    using Plane = std::array<T, kBlockSize + 64 / sizeof(T)>;

    std::array<Plane<float>, 3> position;
    std::array<Plane<float>, 3> velocity;
    Plane<Moment> death;
    Plane<std::uint8_t> flags;
    Plane<Moment> birth;
    Plane<std::uint32_t> id;
    /// Field::Phases. They stay with the slot, since moving a particle never needs them.
    Plane<std::uint32_t> phases;

    Floats positionAt(std::size_t slot) const {
        return {position[0][slot], position[1][slot], position[2][slot]};
    }

    Mote get(std::size_t slot) const {
        return {positionAt(slot), {velocity[0][slot], velocity[1][slot], velocity[2][slot]},
                death[slot],      birth[slot],
                id[slot],         flags[slot]};
    }

    void set(std::size_t slot, const Mote& mote) {
        for (int axis = 0; axis < 3; ++axis) {
            position[axis][slot] = mote.position[axis];
            velocity[axis][slot] = mote.velocity[axis];
        }
        death[slot] = mote.death;
        birth[slot] = mote.birth;
        id[slot] = mote.id;
        flags[slot] = mote.flags;
    }
};

/// The live particles of an emitter, without gaps.
class Pool {
public:
    std::size_t size() const { return size_; }
    std::size_t blockCount() const { return (size_ + kBlockSize - 1) / kBlockSize; }
    Block& block(std::size_t number) { return *blocks_[number]; }

    Mote get(std::size_t index) const {
        return blocks_[index / kBlockSize]->get(index % kBlockSize);
    }
    Floats positionAt(std::size_t index) const {
        return blocks_[index / kBlockSize]->positionAt(index % kBlockSize);
    }
    std::uint32_t& phasesAt(std::size_t index) {
        return blocks_[index / kBlockSize]->phases[index % kBlockSize];
    }
    void set(std::size_t index, const Mote& mote) {
        SCREE_ASSERT(index < size_);
        blocks_[index / kBlockSize]->set(index % kBlockSize, mote);
    }

    void add(const Mote& mote, std::uint32_t phases) {
        if (size_ == blocks_.size() * kBlockSize) blocks_.push_back(std::make_unique<Block>());
        phasesAt(size_) = phases;
        set(size_++, mote);
    }

    /// Moves the last particle into its place.
    void remove(std::size_t index) {
        SCREE_ASSERT(index < size_);
        if (index == --size_) return;
        set(index, get(size_));
        phasesAt(index) = phasesAt(size_);
    }

    /// Removes each particle whose phases pass a test.
    void removeByPhases(const auto& test) {
        // From the end, so that what fills a gap has had its turn.
        for (std::size_t number = blockCount(); number-- > 0;) {
            const std::size_t first = number * kBlockSize;
            const std::uint32_t* phases = blocks_[number]->phases.data();
            for (std::size_t slot = std::min(kBlockSize, size_ - first); slot-- > 0;) {
                if (test(phases[slot])) remove(first + slot);
            }
        }
    }

private:
    std::vector<std::unique_ptr<Block>> blocks_;
    std::size_t size_ = 0;
};

}  // namespace scree::occlusion
