#include "base/text.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

#include <fmt/format.h>

// The new name keeps this copy of utfcpp apart from a game's own.
#define utf8 scree_utf8  // NOLINT(readability-identifier-naming)
#include <utf8/unchecked.h>
#undef utf8

namespace scree {
namespace {

/// The capitals of ASCII, Greek, Cyrillic and Latin-1. Each lies 32 places before its small letter.
bool isFoldedCapital(char32_t letter) {
    return (letter >= 'A' && letter <= 'Z') || (letter >= 0x391 && letter <= 0x3a9) ||
           (letter >= 0x410 && letter <= 0x42f) ||
           (letter >= 0xc0 && letter <= 0xde && letter != 0xd7);
}

/// Insertions, deletions, replacements and swaps of neighbours, at one each.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> old(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(old.begin(), old.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        older.swap(old);
        old.swap(row);
    }
    return old[b.size()];
}

}  // namespace

std::string_view validUtf8Start(std::string_view bytes) {
    return {bytes.begin(), scree_utf8::find_invalid(bytes.begin(), bytes.end())};
}

std::string_view firstCharacter(std::string_view text) {
    constexpr std::size_t kLongestCharacter = 4;
    if (validUtf8Start(text.substr(0, kLongestCharacter)).empty()) return text.substr(0, 1);
    std::string_view::iterator end = text.begin();
    scree_utf8::unchecked::next(end);
    return {text.begin(), end};
}

std::size_t countCharacters(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) text.remove_prefix(firstCharacter(text).size());
    return count;
}

std::string_view cutToBytes(std::string_view text, std::size_t most) {
    if (text.size() <= most) return text;
    for (std::size_t length = 0;;) {
        const std::size_t longer = length + firstCharacter(text.substr(length)).size();
        if (longer > most) return text.substr(0, length);
        length = longer;
    }
}

std::string foldCase(std::string_view text) {
    std::string folded;
    while (!text.empty()) {
        const std::string_view valid = validUtf8Start(text);
        for (std::string_view::iterator at = valid.begin(); at != valid.end();) {
            const char32_t letter = scree_utf8::unchecked::next(at);
            scree_utf8::unchecked::append(isFoldedCapital(letter) ? letter + 32 : letter,
                                          std::back_inserter(folded));
        }
        // A byte that is no part of UTF-8 stays as it is.
        folded += text.substr(valid.size(), 1);
        text.remove_prefix(std::min(valid.size() + 1, text.size()));
    }
    return folded;
}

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

std::string inQuotes(std::string_view typed) {
    constexpr std::size_t kLongestShown = 64;
    return fmt::format("'{}{}'", escapeControls(cutToBytes(typed, kLongestShown)),
                       typed.size() > kLongestShown ? "..." : "");
}

std::string didYouMean(std::string_view typed, std::span<const std::string> names) {
    constexpr std::size_t kLongestCompared = 64;
    const std::string folded = foldCase(typed.substr(0, kLongestCompared));
    const std::string* nearest = nullptr;
    std::size_t limit = folded.size() / 3 + 2;
    for (const std::string& name : names) {
        const std::size_t distance = editDistance(folded, foldCase(name));
        if (distance < limit) {
            limit = distance;
            nearest = &name;
        }
    }
    return nearest != nullptr ? "; did you mean " + inQuotes(*nearest) + "?" : "";
}

}  // namespace scree
