#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include <fmt/format.h>

namespace scree {
namespace {

unsigned lowerCodePoint(unsigned code) {
    const bool latin = code >= 0xc0 && code <= 0xde && code != 0xd7;
    const bool greek = code >= 0x391 && code <= 0x3a9;
    const bool cyrillic = code >= 0x410 && code <= 0x42f;
    return latin || greek || cyrillic ? code + 0x20 : code;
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

std::size_t utf8Length(std::string_view bytes) {
    constexpr std::array<unsigned, 4> kSmallest{0, 0x80, 0x800, 0x10000};
    const unsigned lead = static_cast<unsigned char>(bytes.front());
    if (lead < 0x80) return 1;
    const std::size_t trailing = int{lead >= 0xc0} + int{lead >= 0xe0} + int{lead >= 0xf0};
    if (trailing == 0 || lead >= 0xf8 || trailing >= bytes.size()) return 0;
    unsigned code = lead & (0x3fU >> trailing);
    for (std::size_t i = 1; i <= trailing; ++i) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < kSmallest[trailing] || code > 0x10ffff || surrogate ? 0 : trailing + 1;
}

bool isUtf8(std::string_view bytes) {
    while (!bytes.empty() && utf8Length(bytes) > 0) bytes.remove_prefix(utf8Length(bytes));
    return bytes.empty();
}

std::string foldCase(std::string_view text) {
    std::string folded(text);
    for (std::size_t i = 0; i < folded.size(); ++i) {
        const auto lead = static_cast<unsigned char>(folded[i]);
        if (lead >= 'A' && lead <= 'Z') {
            folded[i] = static_cast<char>(lead + 0x20);
        } else if ((lead & 0xe0) == 0xc0 && (folded[i + 1] & 0xc0) == 0x80) {
            const unsigned code = lowerCodePoint((lead & 0x1fU) << 6 | (folded[i + 1] & 0x3fU));
            folded[i] = static_cast<char>(0xc0 | code >> 6);
            folded[++i] = static_cast<char>(0x80 | (code & 0x3f));
        }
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
    if (typed.size() <= kLongestShown) return fmt::format("'{}'", escapeControls(typed));
    std::size_t length = kLongestShown;
    // Not in the middle of a UTF-8 character.
    while (length > 0 && (typed[length] & 0xc0) == 0x80) --length;
    return fmt::format("'{}...'", escapeControls(typed.substr(0, length)));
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
