#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <utf8proc.h>

namespace scree {
namespace {

struct Character {
    utf8proc_int32_t code = -1;  ///< Negative for a byte that is no part of UTF-8.
    std::size_t bytes = 1;
};

Character decodeFirst(std::string_view text) {
    utf8proc_int32_t code = -1;
    const utf8proc_ssize_t bytes = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    return bytes > 0 ? Character{code, static_cast<std::size_t>(bytes)} : Character{};
}

/// Optimal string alignment distance: Levenshtein's, with a swap of neighbours as one edit too.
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
    for (std::size_t length = 0;;) {
        const Character next = decodeFirst(bytes.substr(length));
        if (next.code < 0) return bytes.substr(0, length);
        length += next.bytes;
    }
}

std::string_view firstCharacter(std::string_view text) {
    return text.substr(0, decodeFirst(text).bytes);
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
    constexpr utf8proc_int32_t kLastAscii = 0x7f;
    std::string folded;
    while (!text.empty()) {
        const auto [code, bytes] = decodeFirst(text);
        // Going by way of the capital joins small letters that share one, such as σ and ς.
        const utf8proc_int32_t lower = utf8proc_tolower(utf8proc_toupper(code));
        if (code < 0 || (code > kLastAscii && lower <= kLastAscii)) {
            folded += text.substr(0, bytes);
        } else {
            std::array<utf8proc_uint8_t, 4> encoded{};
            const utf8proc_ssize_t length = utf8proc_encode_char(lower, encoded.data());
            folded.append(encoded.begin(), encoded.begin() + length);
        }
        text.remove_prefix(bytes);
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
