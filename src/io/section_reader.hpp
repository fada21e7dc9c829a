// Holds the sections of a file to their order and to a budget of memory (docs/save-format.md).
#pragma once

#include <stdexcept>

#include "world/state.hpp"

namespace scree {

/// A file that may be sound, but holds more than Scree opens.
struct TooLarge : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Weighs sections before any is read, since a few bytes can unpack to a vast world.
class MemoryBudget {
public:
    explicit MemoryBudget(std::size_t fileBytes);
    /// Throws TooLarge.
    void charge(SectionTag tag, std::size_t size);

private:
    std::uint64_t limit_;
    std::uint64_t spent_ = 0;
};

/// Each section is checked against those before it, so a late one could undo what was checked.
class SectionReader {
public:
    explicit SectionReader(Simulation& simulation) : simulation_(simulation) {}
    /// Adds a section that follows the world section. Throws MalformedData or TooLarge.
    void read(SectionTag tag, std::span<const std::byte> payload);

private:
    Simulation& simulation_;
    int place_ = 0;
    std::int64_t watchedChunks_ = 0;
};

}  // namespace scree
