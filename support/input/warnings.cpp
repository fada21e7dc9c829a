#include "input/warnings.hpp"

#include <algorithm>
#include <cstdio>
#include <tuple>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "base/text.hpp"

namespace scree {

void Warnings::add(const Location& where, std::string_view cause) {
    if (entries_.size() == kMostListed) {
        ++unlisted_;
        return;
    }
    const auto place = [](const Location& at) { return std::tie(*at.file, at.line); };
    const auto next = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return place(where) < place(entry.where); });
    entries_.insert(next, {where, std::string(cause)});
}

void Warnings::addIdle(const Value* key, std::string_view reason) {
    if (key != nullptr)
        add(key->where, fmt::format("{} cannot act: {}", inQuotes(key->key), reason));
}

std::vector<std::string> Warnings::lines() const {
    std::vector<std::string> lines;
    lines.reserve(entries_.size() + 1);
    for (const Entry& entry : entries_)
        lines.push_back(messageAt(entry.where, "warning: " + entry.cause));
    if (unlisted_ > 0) {
        lines.push_back(messageAt({entries_.back().where.file},
                                  fmt::format("warning: {} more are not listed", unlisted_)));
    }
    return lines;
}

void Warnings::deliver(const WarningHandler& handler) const {
    for (const std::string& line : lines()) {
        if (handler) {
            const HostFloats floats;
            handler(line);
        } else {
            std::fprintf(stderr, "scree: %s\n", line.c_str());
        }
    }
}

}  // namespace scree
