#include "cli/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace scree::cli::json {

std::string string(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        if (static_cast<unsigned char>(byte) < ' ') {
            quoted += fmt::format("\\u{:04x}", static_cast<int>(byte));
            continue;
        }
        if (byte == '"' || byte == '\\') quoted += '\\';
        quoted += byte;
    }
    return quoted + '"';
}

std::string strings(const std::vector<std::string>& texts) {
    std::vector<std::string> values;
    values.reserve(texts.size());
    for (const std::string& text : texts) values.push_back(string(text));
    return array(values);
}

std::string array(const std::vector<std::string>& values) {
    return fmt::format("[{}]", fmt::join(values, ", "));
}

std::string object(const Members& members) {
    std::vector<std::string> pairs;
    pairs.reserve(members.size());
    for (const auto& [key, value] : members) pairs.push_back(string(key) + ": " + value);
    return fmt::format("{{{}}}", fmt::join(pairs, ", "));
}

}  // namespace scree::cli::json
