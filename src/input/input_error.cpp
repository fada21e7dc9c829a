#include "input/input_error.hpp"

#include <fmt/core.h>

namespace scree {

InputError::InputError(std::string_view message) : std::runtime_error(escapeControls(message)) {}

void fail(const Location& where, std::string_view cause) {
    if (where.line == 0) throw InputError(fmt::format("{}: {}", *where.file, cause));
    throw InputError(fmt::format("{}:{}: {}", *where.file, where.line, cause));
}

}  // namespace scree
