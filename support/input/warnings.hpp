// Input that is valid, but does not do what it seems to say.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <scree/files.hpp>

#include "input/document.hpp"

namespace scree {

/// Keeps a load's warnings until it has succeeded, so that a failed load reports only its error.
class Warnings {
public:
    /// Any more are only counted.
    static constexpr std::size_t kMostListed = 100;

    void add(const Location& where, std::string_view cause);
    /// Adds "'key' cannot act: reason" at the key's line, unless `key` is null.
    void addIdle(const Value* key, std::string_view reason);

    /// Each is "file:line: warning: cause". They come in order of file and line.
    std::vector<std::string> lines() const;
    /// Passes each line to `handler`, or to standard error if that is empty.
    void deliver(const WarningHandler& handler) const;

private:
    struct Entry {
        Location where;
        std::string cause;
    };

    std::vector<Entry> entries_;
    std::size_t unlisted_ = 0;
};

}  // namespace scree
