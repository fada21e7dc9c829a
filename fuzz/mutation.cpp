#include "fuzz/mutation.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <cstring>

#include "fuzz/player.hpp"
#include "fuzz/sections.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace scree::fuzz {
namespace {

std::size_t below(Rolls& rolls, std::size_t count) {
    return rolls.below(static_cast<std::uint32_t>(count));
}

auto anyOf(const auto& items, Rolls& rolls) {
    return items[below(rolls, items.size())];
}

/// libFuzzer's own changes.
void mutateBytes(std::string& bytes, std::size_t growth) {
    const std::size_t size = bytes.size();
    bytes.resize(std::max<std::size_t>(size + growth, 1));
    bytes.resize(
        LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

/// A run of `letters` from some random place on. It may be empty.
std::string_view anyRun(std::string_view text, std::string_view letters, Rolls& rolls) {
    const std::size_t within = text.find_first_of(letters, below(rolls, text.size()));
    if (within == std::string_view::npos) return text.substr(text.size());
    text.remove_prefix(text.find_last_not_of(letters, within) + 1);
    return text.substr(0, text.find_first_not_of(letters));
}

std::string_view anyLine(std::string_view text, Rolls& rolls) {
    text.remove_prefix(text.rfind('\n', below(rolls, text.size())) + 1);
    return text.substr(0, std::min(text.find('\n'), text.size()) + 1);
}

void replace(std::string& text, std::string_view part, std::string_view with) {
    text.replace(part.data() - text.data(), part.size(), std::string(with));
}

void mutateText(std::string& text, Rolls& rolls) {
    constexpr std::string_view kDigits = "0123456789.-";
    constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    constexpr auto kNumbers = std::to_array<std::string_view>({"0",           "1",
                                                               "2",           "3",
                                                               "-1",          "0.5",
                                                               "1e-6",        "1e-30",
                                                               "1e-320",      "60",
                                                               "960",         "-273",
                                                               "3800",        "4096",
                                                               "10000",       "1048576",
                                                               "2097152",     "536870912",
                                                               "-536870912",  "1e9",
                                                               "-1e9",        "2147483647",
                                                               "-2147483648", "4294967295",
                                                               "1e15",        "9223372036854775807",
                                                               "1e38",        "1e308",
                                                               "nan",         "inf",
                                                               "[]",          "{}"});
    switch (rolls.below(8)) {
        case 0:
            return mutateBytes(text, 64);
        case 1: {
            const std::string_view word = anyRun(text, kLetters, rolls);
            return replace(text, word, anyRun(text, kLetters, rolls));
        }
        case 2:
            return replace(text, anyLine(text, rolls), "");
        case 3:
        case 4: {
            const std::string_view number = anyRun(text, kDigits, rolls);
            return replace(text, number, anyRun(text, kDigits, rolls));
        }
        default: {
            const std::string_view number = anyRun(text, kDigits, rolls);
            return replace(text, number, anyOf(kNumbers, rolls));
        }
    }
}

template <class Number>
void overwrite(std::string& bytes, std::size_t at, Number number) {
    std::memcpy(&bytes[at], &number, std::min(sizeof number, bytes.size() - at));
}

/// The next place that looks as if it holds a double of everyday size, or else `at`.
std::size_t findReal(std::string_view bytes, std::size_t at) {
    const std::size_t top = bytes.find_first_of("\x3f\x40\xbf\xc0", at + 7);
    return top != std::string_view::npos ? top - 7 : at;
}

/// Keeps the length, since nearly any other is refused.
void mutateRecord(std::string& bytes, Rolls& rolls) {
    constexpr std::array kWholes{
        0,       1,      -1, 63, 64, 1024, 65536, kMaxSide, kMaxCoordinate - 1, -kMaxCoordinate,
        INT_MAX, INT_MIN};
    constexpr auto kReals = std::to_array<double>(
        {0, 1e-300, 1e-7, 0.5, 2, 90, 960, 4096, 60000, kMaxCoordinate, 1e15, 1e24, INFINITY, NAN});
    // The start of a long section is where its fields are.
    const std::size_t at =
        below(rolls, rolls.below(4) == 0 ? std::min(bytes.size(), 32UL) : bytes.size());
    const std::uint32_t kind = rolls.below(6);
    if (kind == 0) return overwrite(bytes, at, static_cast<char>(bytes[at] ^ 1 << rolls.below(8)));
    if (kind == 1) return overwrite(bytes, at, static_cast<char>(rolls.below(12)));
    if (kind == 2) return overwrite(bytes, at, static_cast<char>(rolls.next()));
    if (kind == 3) return overwrite(bytes, at, anyOf(kWholes, rolls));
    const double real = anyOf(kReals, rolls);
    overwrite(bytes, kind == 4 ? at : findReal(bytes, at), rolls.below(3) == 0 ? -real : real);
}

void mutateSections(Sections& sections, Rolls& rolls) {
    const auto section = sections.begin() + static_cast<int>(below(rolls, sections.size()));
    const std::uint32_t kind = rolls.below(32);
    if (kind < 2) {
        sections.erase(section);
    } else if (kind == 2) {
        sections.insert(section, anyOf(sections, rolls));
    } else if (kind == 3) {
        std::swap(*section, sections[below(rolls, sections.size())]);
    } else if (kind < 6 || section->body.empty()) {
        mutateBytes(section->body, 32);
    } else if (section->body.find('\0') == std::string::npos) {
        mutateText(section->body, rolls);
    } else {
        mutateRecord(section->body, rolls);
    }
}

}  // namespace

std::string mutate(Form form, std::string input, Rolls& rolls) {
    Sections sections = form == Form::Sections ? splitSections(input) : Sections{};
    if (!sections.empty()) {
        mutateSections(sections, rolls);
        return joinSections(sections);
    }
    if (form == Form::Text) {
        mutateText(input, rolls);
    } else if (rolls.below(2) == 0) {
        mutateBytes(input, kCallBytes);
    } else {
        const std::size_t at = below(rolls, input.size() / kCallBytes + 1) * kCallBytes;
        const std::size_t dropped = rolls.below(2) * kCallBytes;
        input.replace(at, dropped, noise(rolls.next(), kCallBytes));
    }
    return input;
}

std::string cross(Form form, std::string input, std::string_view other, Rolls& rolls) {
    if (form == Form::Text) {
        const std::string_view line = anyLine(input, rolls);
        replace(input, line.substr(0, 0), anyLine(other, rolls));
    } else if (form == Form::Bytes) {
        const std::size_t at = below(rolls, input.size() / kCallBytes + 1) * kCallBytes;
        const std::size_t from = below(rolls, other.size() / kCallBytes + 1) * kCallBytes;
        input.insert(at, other.substr(from, below(rolls, 8) * kCallBytes));
    } else if (const Sections others = splitSections(other); !others.empty()) {
        Sections sections = splitSections(input);
        const Section given = anyOf(others, rolls);
        const auto like = std::ranges::find(sections, given.tag, &Section::tag);
        sections.insert(like != sections.end() && rolls.below(2) == 0 ? sections.erase(like) : like,
                        given);
        return joinSections(sections);
    }
    return input;
}

}  // namespace scree::fuzz
