#include "input/toml_tidy.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "input/text_limits.hpp"

namespace scree {
namespace {

/// No-break, narrow, zero-width and ideographic spaces, and the mark left by joining two files.
constexpr std::array<std::string_view, 5> kOddSpaces{"\u00a0", "\u202f", "\u200b", "\u3000",
                                                     "\ufeff"};
constexpr std::array<std::string_view, 5> kCurlyQuotes{"“", "”", "„", "‘", "’"};

/// The length of whichever of `prefixes` the text begins with, or 0.
std::size_t prefixLength(std::string_view text, std::span<const std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (text.starts_with(prefix)) return prefix.size();
    }
    return 0;
}

bool isBeyondAscii(char letter) {
    return static_cast<unsigned char>(letter) >= 0x80;
}

bool beginsWithWordLetter(std::string_view text) {
    const char letter = text.empty() ? ' ' : text[0];
    if (isBeyondAscii(letter)) {
        return prefixLength(text, kOddSpaces) == 0 && prefixLength(text, kCurlyQuotes) == 0;
    }
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_' || letter == '-';
}

/// The length of the string that `text` begins with, quotes included, or 0 if it has no end.
std::size_t stringLength(std::string_view text) {
    const char quote = text[0];
    const std::string triple(3, quote);
    const bool multiline = text.starts_with(triple);
    for (std::size_t i = multiline ? 3 : 1; i < text.size(); ++i) {
        if (quote == '"' && text[i] == '\\') {
            ++i;
        } else if (!multiline && (text[i] == quote || text[i] == '\n')) {
            return text[i] == quote ? i + 1 : 0;
        } else if (multiline && text.substr(i).starts_with(triple)) {
            // Up to two quotes next to the closing three belong to the string.
            return std::min({text.find_first_not_of(quote, i), i + 5, text.size()});
        }
    }
    return 0;
}

bool isQuotedPath(std::string_view string) {
    if (string.find('\\') == std::string_view::npos) return false;
    const std::string folded = foldCase(string);
    return folded.ends_with(".png\"") || folded.ends_with(".toml\"");
}

/// Of the escapes that can be meant in a path: `\\`, `\"` and those of a code point. Else 0.
std::size_t escapeLength(std::string_view text) {
    if (text.starts_with("\\\\") || text.starts_with("\\\"")) return 2;
    if (!text.starts_with("\\u") && !text.starts_with("\\U")) return 0;
    const std::size_t length = text[1] == 'u' ? 6 : 10;
    const bool hexadecimal = text.substr(0, length).find_first_not_of("0123456789abcdefABCDEF",
                                                                      2) == std::string_view::npos;
    return hexadecimal ? length : 0;
}

/// In "art\tiles.png" nobody means a tab.
std::string respellPath(std::string_view string) {
    std::string respelt;
    while (!string.empty()) {
        const std::size_t escape = escapeLength(string);
        const std::string_view piece = string.substr(0, std::max<std::size_t>(escape, 1));
        respelt += piece == "\\" ? "/" : piece;
        string.remove_prefix(piece.size());
    }
    return respelt;
}

class Tidier {
public:
    Tidier(std::string_view text, const Location& file, std::size_t maxValues)
        : rest_(text), where_{file.file, 1}, maxValues_(maxValues) {}

    std::string run() && {
        while (!rest_.empty()) {
            if (rest_[0] == '#') {
                skipComment();
            } else if (rest_.starts_with("```") && (tidy_.empty() || tidy_.ends_with('\n'))) {
                take(rest_.find('\n'));  // A fence, copied from a page with its example.
            } else if (rest_[0] == '"' || rest_[0] == '\'') {
                copyString();
            } else if (beginsWithWordLetter(rest_)) {
                copyWord();
            } else if (isBeyondAscii(rest_[0])) {
                copyOddSpace();
            } else {
                copyPunctuation();
            }
        }
        return std::move(tidy_);
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        where_.line += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
        return taken;
    }

    bool followsEquals() const {
        const std::size_t last = tidy_.find_last_not_of(" \t");
        return last != std::string::npos && tidy_[last] == '=';
    }

    void skipComment() {
        if (followsEquals()) {
            fail(where_, "a value is missing: # begins a comment, so a colour needs quotes");
        }
        take(rest_.find('\n'));
    }

    void copyString() {
        const std::size_t length = stringLength(rest_);
        if (length == 0) fail(where_, "a quote is opened here and never closed");
        const std::string_view string = take(length);
        tidy_ += isQuotedPath(string) ? respellPath(string) : std::string(string);
    }

    void copyWord() {
        std::size_t length = 1;
        while (beginsWithWordLetter(rest_.substr(length))) ++length;
        const std::string_view word = take(length);
        if (std::any_of(word.begin(), word.end(), isBeyondAscii)) {
            tidy_ += fmt::format("\"{}\"", word);
            return;
        }
        const std::string folded = foldCase(word);
        const bool isKeyword =
            folded == "true" || folded == "false" || folded == "nan" || folded == "inf";
        if (!isKeyword && folded[0] >= 'a' && followsEquals()) {
            fail(where_, fmt::format("the text {} needs quotes around it", inQuotes(word)));
        }
        tidy_ += isKeyword ? folded : word;
    }

    void copyOddSpace() {
        const std::size_t length = prefixLength(rest_, kOddSpaces);
        if (length == 0) fail(where_, "text needs straight quotes (\"), not curly ones");
        take(length);
        tidy_ += ' ';
    }

    void copyPunctuation() {
        const char mark = take(1)[0];
        tidy_ += mark;
        if (mark == '[' || mark == '{') ++brackets_;
        if ((mark == ']' || mark == '}') && brackets_ > 0) --brackets_;
        if (mark == '.') ++dots_;
        if (mark == '\n' || mark == ',' || mark == '=') dots_ = 0;
        if (mark == '[' || mark == ',' || mark == '=') ++values_;

        if (brackets_ > kMaxNesting || dots_ >= kMaxNesting) {
            fail(where_, fmt::format("nested too deeply: the limit is {} levels", kMaxNesting));
        }
        if (values_ > maxValues_) {
            fail(where_, fmt::format("too many values: the limit is {} in a file", maxValues_));
        }
    }

    std::string_view rest_;
    std::string tidy_;
    Location where_;
    std::size_t maxValues_;
    std::size_t values_ = 0;
    int brackets_ = 0;
    int dots_ = 0;
};

}  // namespace

std::string tidyToml(std::string_view text, const Location& file, std::size_t maxValues) {
    return Tidier(text, file, maxValues).run();
}

}  // namespace scree
