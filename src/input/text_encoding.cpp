#include "input/text_encoding.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/text.hpp"

namespace scree {
namespace {

enum class Encoding : std::uint8_t { Bytes, Utf16Little, Utf16Big };

constexpr char32_t kReplacement = 0xfffd;

char32_t byteAt(std::string_view bytes, std::size_t index) {
    return static_cast<unsigned char>(bytes[index]);
}

bool isSurrogate(char32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

void appendUtf8(std::string& text, char32_t code) {
    constexpr std::array<char32_t, 4> kLeads{0x00, 0xc0, 0xe0, 0xf0};
    const int trailing = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
    text += static_cast<char>(kLeads[trailing] | code >> (6 * trailing));
    for (int i = trailing - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
    }
}

Encoding detectEncoding(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe")) return Encoding::Utf16Little;
    if (bytes.starts_with("\xfe\xff")) return Encoding::Utf16Big;
    // TOML begins with an ASCII character, of which one half is zero in UTF-16.
    if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::Bytes;
    return bytes[0] == 0 ? Encoding::Utf16Big : Encoding::Utf16Little;
}

std::string fromUtf16(std::string_view bytes, Encoding encoding) {
    const std::size_t high = encoding == Encoding::Utf16Big ? 0 : 1;
    const std::size_t units = bytes.size() / 2;
    const auto unit = [&](std::size_t i) -> char32_t {
        return byteAt(bytes, 2 * i + high) << 8 | byteAt(bytes, 2 * i + 1 - high);
    };
    std::string text;
    for (std::size_t i = 0; i < units; ++i) {
        char32_t code = unit(i);
        if ((code & 0xfc00) == 0xd800 && i + 1 < units && (unit(i + 1) & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(++i) & 0x3ff));
        }
        appendUtf8(text, isSurrogate(code) ? kReplacement : code);
    }
    if (bytes.size() % 2 != 0) appendUtf8(text, kReplacement);
    return text;
}

char32_t fromWindows1252(char32_t byte) {
    // It differs from Unicode only from 0x80 to 0x9f.
    constexpr std::u32string_view kDiffering = U"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
    static_assert(kDiffering.size() == 0x20);
    return byte < 0xa0 ? kDiffering[byte - 0x80] : byte;
}

/// Decides character by character, since a file that two editors have touched mixes both.
std::string fromUtf8OrWindows1252(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::size_t length = utf8Length(bytes);
        if (length == 0) appendUtf8(text, fromWindows1252(byteAt(bytes, 0)));
        text += bytes.substr(0, length);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\r' && text[i + 1] == '\n') continue;
        text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(kept);
}

}  // namespace

std::string decodeText(std::string_view bytes) {
    constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
    constexpr char kDosEndOfFile = '\x1a';
    const Encoding encoding = detectEncoding(bytes);
    std::string text =
        encoding == Encoding::Bytes ? fromUtf8OrWindows1252(bytes) : fromUtf16(bytes, encoding);
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    if (text.ends_with(kDosEndOfFile)) text.pop_back();
    unifyLineEnds(text);
    return text;
}

}  // namespace scree
