#include "input/text_limits.hpp"

#include <algorithm>
#include <string>

#include <fmt/format.h>

namespace scree {
namespace {

/// The length of the string that `text` begins with, quotes included. One with no end takes all of
/// the text, since the parser will read no further.
std::size_t stringLength(std::string_view text) {
    const char quote = text[0];
    const std::string triple(3, quote);
    const bool multiline = text.starts_with(triple);
    for (std::size_t i = multiline ? 3 : 1; i < text.size(); ++i) {
        if (quote == '"' && text[i] == '\\') {
            ++i;
        } else if (!multiline && (text[i] == quote || text[i] == '\n')) {
            return text[i] == quote ? i + 1 : text.size();
        } else if (multiline && text.substr(i).starts_with(triple)) {
            // Up to two quotes next to the closing three belong to the string.
            return std::min({text.find_first_not_of(quote, i), i + 5, text.size()});
        }
    }
    return text.size();
}

}  // namespace

void holdToLimits(std::string_view text, const Location& file, std::size_t maxValues) {
    std::size_t values = 0;
    int brackets = 0;
    int dots = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char mark = text[at];
        if (mark == '#') {
            at = text.find('\n', at);
            continue;
        }
        const auto among = [mark](std::string_view marks) {
            return std::ranges::find(marks, mark) != marks.end();
        };
        if (among("[{")) ++brackets;
        if (among("]}") && brackets > 0) --brackets;
        if (mark == '.') ++dots;
        if (among("\n,=")) dots = 0;
        if (among("[,=")) ++values;

        if (brackets > kMaxNesting || dots >= kMaxNesting) {
            fail(locateByte(file, text, at),
                 fmt::format("nested too deeply: the limit is {} levels", kMaxNesting));
        }
        if (values > maxValues) {
            fail(locateByte(file, text, at),
                 fmt::format("too many values: the limit is {} in a file", maxValues));
        }
        at += among("\"'") ? stringLength(text.substr(at)) : 1;
    }
}

}  // namespace scree
