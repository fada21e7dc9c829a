// The CPU's floating-point mode belongs to the thread, so a game's choice of rounding, of flushing
// denormals to zero or of traps would otherwise reach into Scree's results.
#pragma once

#include <cfenv>
#include <cstdint>

namespace scree {

/// Gives the thread IEEE 754's default mode for its lifetime. Every public call that computes makes
/// one first, and so does every task. It takes about 10 ns if the mode is already the default.
class StandardFloats {
public:
    StandardFloats();
    StandardFloats(const StandardFloats&) = delete;
    StandardFloats& operator=(const StandardFloats&) = delete;
    ~StandardFloats();

private:
    friend class HostFloats;

    bool switched_;
    // These are set only if it has switched.
    std::fenv_t hosts_;
    std::uint32_t hostsNeglected_;
    const StandardFloats* outer_;
};

/// Restores the game's own mode for its lifetime. It wraps callbacks that cannot change a result.
class HostFloats {
public:
    HostFloats();
    HostFloats(const HostFloats&) = delete;
    HostFloats& operator=(const HostFloats&) = delete;
    ~HostFloats();

private:
    const StandardFloats* suspended_;
};

}  // namespace scree
