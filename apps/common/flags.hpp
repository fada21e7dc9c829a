// How the command and the sandbox read their flags with CLI11. The readers of values throw
// CLI::ValidationError, which CLI11 reports like its own errors.
#pragma once

#include <charconv>
#include <cmath>
#include <filesystem>
#include <string>
#include <utility>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

// On Windows, CLI11 includes headers that define these.
#undef near
#undef far

#include "base/os.hpp"

namespace scree {

/// Decimal only: CLI11 would read "010" as 8, and wrap "-1" round to a huge count.
template <class Number>
Number readNumber(const std::string& flag, std::string_view text, Number least, Number most) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || std::isnan(value) ||
        value < least || value > most) {
        throw CLI::ValidationError(
            flag, fmt::format("'{}' is not a {}number from {} to {}", text,
                              std::is_integral_v<Number> ? "whole " : "", least, most));
    }
    return value;
}

/// The width and the height of `--size`.
inline std::pair<int, int> readSize(const std::string& text, int largest) {
    const std::string flag = "--size";
    const std::vector<std::string> parts = CLI::detail::split(CLI::detail::to_lower(text), 'x');
    if (parts.size() != 2) throw CLI::ValidationError(flag, "expected WxH, such as 1280x720");
    return {readNumber(flag, parts[0], 1, largest), readNumber(flag, parts[1], 1, largest)};
}

inline std::filesystem::path readPath(const std::string& flag, const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(flag, "the file name is empty");
    // CLI11 takes the next word whatever it is, so `--png --json` would write a file "--json".
    if (text.starts_with("--")) {
        throw CLI::ValidationError(flag, fmt::format("expected a file name before {}", text));
    }
    return os::pathOf(text);
}

inline CLI::Option* addValue(CLI::App& app, const std::string& flag, const std::string& valueName,
                             const std::string& help,
                             const std::function<void(const std::string&)>& read) {
    return app.add_option_function<std::string>(flag, read, help)->type_name(valueName);
}

template <class Number, class Target>
void addNumber(CLI::App& app, const std::string& flag, Target& target, Number least, Number most,
               const std::string& help) {
    addValue(app, flag, "N", help, [=, &target](const std::string& text) {
        target = readNumber(flag, text, least, most);
    });
}

}  // namespace scree
