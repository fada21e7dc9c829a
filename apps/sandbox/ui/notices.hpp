#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <scree/result.hpp>

#include "sandbox/ui/widgets.hpp"

namespace scree::sandbox {

/// Messages over the view: one that fades, and one that stays until it is dealt with.
class Notices {
public:
    /// Shows a message for a few seconds.
    void tell(std::string text, Icon icon = Icon::Check);
    /// Tells why something failed, if it did. Returns whether it succeeded.
    bool check(const Status& status);

    /// Shows an error until it is dealt with, and writes it to standard error.
    void alarm(const Error& error);
    /// Logs warnings to standard error and shows them, only briefly if another message is staying.
    void warn(const std::vector<std::string>& warnings);
    void offerRestart(std::string text);
    void dismiss();

    /// Whether they look different from when they were last drawn.
    bool changed() const;
    /// Returns true if a restart was asked for.
    bool draw(Area view);

private:
    struct Passing {
        std::string text;
        Icon icon;
        double until;
    };
    struct Staying {
        std::string text;
        enum Kind : std::uint8_t { Alarm, Warning, Offer } kind;
    };

    bool drawStaying(Area view);

    std::optional<Passing> passing_;
    std::optional<Staying> staying_;
    bool changed_ = false;
};

}  // namespace scree::sandbox
