#include "input/input_error.hpp"

#include <fmt/core.h>

namespace scree {
namespace {

std::string escapeControls(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x20 || byte == 0x7f) {
            escaped += fmt::format("\\x{:02x}", byte);
        } else {
            escaped += letter;
        }
    }
    return escaped;
}

}  // namespace

InputError::InputError(std::string_view message) : std::runtime_error(escapeControls(message)) {}

void fail(const Location& where, std::string_view cause) {
    if (where.line == 0) throw InputError(fmt::format("{}: {}", *where.file, cause));
    throw InputError(fmt::format("{}:{}: {}", *where.file, where.line, cause));
}

std::string inQuotes(std::string_view typed) {
    constexpr std::size_t kLongestShown = 64;
    if (typed.size() <= kLongestShown) return fmt::format("'{}'", typed);
    std::size_t length = kLongestShown;
    // Not in the middle of a UTF-8 character.
    while (length > 0 && (typed[length] & 0xc0) == 0x80) --length;
    return fmt::format("'{}...'", typed.substr(0, length));
}

}  // namespace scree
