#include "input/input_error.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace scree {

InputError::InputError(std::string_view message) : std::runtime_error(escapeControls(message)) {}

Location locateByte(const Location& file, std::string_view text, std::size_t index) {
    return {file.file, 1 + static_cast<int>(std::ranges::count(text.substr(0, index), '\n'))};
}

std::string messageAt(const Location& where, std::string_view cause) {
    const std::string line = where.line == 0 ? "" : fmt::format(":{}", where.line);
    return escapeControls(fmt::format("{}{}: {}", *where.file, line, cause));
}

void fail(const Location& where, std::string_view cause) {
    throw InputError(messageAt(where, cause));
}

}  // namespace scree
