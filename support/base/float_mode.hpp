// The CPU's floating-point mode belongs to the thread, so a game's choice of rounding, of flushing
// denormals to zero or of traps would otherwise reach into Scree's results.
#pragma once

#include <cfenv>
#include <cstdint>

namespace scree {

/// While one lasts, the thread has IEEE 754's default mode. Every public call that computes makes
/// one first, and so does every task. It takes about 10 ns if the mode is already that.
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

/// While one lasts, the thread has the mode with which the game called Scree. It goes round the
/// callbacks that cannot change a result.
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
