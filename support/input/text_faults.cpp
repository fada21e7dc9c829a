#include "input/text_faults.hpp"

#include <algorithm>
#include <initializer_list>

#include <fmt/format.h>

#include "base/text.hpp"

namespace scree {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kWordEnds = " \t\r=,[]{}#";

/// The line of a fault, cut at the character that the parser refused.
struct FaultyLine {
    bool says(std::string_view words) const { return description.find(words) != description.npos; }
    bool holdsAny(std::initializer_list<std::string_view> pieces) const {
        return std::ranges::any_of(pieces, [&](auto each) { return text.find(each) != text.npos; });
    }
    std::string_view rest() const { return text.substr(at); }
    std::size_t wordStart() const { return text.substr(0, at).find_last_of(kWordEnds) + 1; }
    std::string_view word() const {
        const std::string_view from = text.substr(wordStart());
        return from.substr(0, from.find_first_of(kWordEnds));
    }

    std::string_view text;
    std::size_t at = 0;
    std::string_view description;
};

FaultyLine cutLine(std::string_view text, const SyntaxFault& fault) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    for (std::size_t line = 1; line < fault.line; ++line) text.remove_prefix(text.find('\n') + 1);
    text = text.substr(0, text.find('\n'));
    std::size_t at = 0;
    for (std::size_t column = 1; column < fault.column && at < text.size(); ++column)
        at += firstCharacter(text.substr(at)).size();
    return {text, at, fault.description};
}

bool isDigitAt(std::string_view text, std::size_t index) {
    return index < text.size() && kDigits.find(text[index]) != std::string_view::npos;
}

/// The parser reports a decimal comma at the comma, except in { }, where it reads the decimals as
/// the next key.
bool isDecimalComma(const FaultyLine& line) {
    std::size_t comma = line.at;
    if (line.says("expected '='")) {
        const std::string_view before = line.text.substr(0, line.at);
        comma = before.substr(0, before.find_last_not_of(' ') + 1).find_last_not_of(kDigits);
    }
    return comma < line.text.size() && line.text[comma] == ',' && isDigitAt(line.text, comma - 1) &&
           isDigitAt(line.text, comma + 1);
}

std::string explainString(const FaultyLine& line) {
    if (line.says("escape sequence") || line.says("unicode scalar sequence"))
        return std::string(kBackslashHint);
    const bool unclosed = line.rest().empty() || line.rest() == "\r" || line.says("end-of-file");
    if (!unclosed) return "";
    if (line.holdsAny({"”", "’"})) return "text needs straight quotes (\"), not curly ones";
    return "a quote is opened and never closed";
}

std::string explainValue(const FaultyLine& line) {
    const std::string_view word = line.word();
    const std::string folded = foldCase(word);
    if (folded == "true" || folded == "false")
        return fmt::format("write {} in lower case, as {}", inQuotes(word), folded);
    if (word.starts_with("−") || word.starts_with("–")) return "a negative number takes a plain -";
    if (word.starts_with('(')) return "a list goes in [ ]";
    if (word.starts_with('.') || word.ends_with('.'))
        return "a decimal needs a digit on each side of its point, as in 0.5";
    if (line.rest().starts_with(';')) return "TOML has no semicolons; a list takes commas";
    if (word.empty() || word.find_first_of("0123456789+-") == 0) return "";
    return fmt::format("the text {} needs quotes around it", inQuotes(word));
}

/// Explains a common typing mistake, or returns an empty string if the fault is not one.
std::string explainSlip(const FaultyLine& line) {
    const std::string_view rest = line.rest();
    if (line.says("after '\\r'")) return "a line ends in CR alone; save it with LF or CRLF";
    if (line.says("string:") || line.says("unicode scalar sequence")) return explainString(line);
    if (line.says("expected space or tab"))
        return fmt::format("column {} holds a no-break space or its like; type a plain one",
                           1 + countCharacters(line.text.substr(0, line.at)));
    for (const std::string_view quote : {"“", "”", "„", "‘", "’"}) {
        if (rest.starts_with(quote)) return "text needs straight quotes (\"), not curly ones";
    }
    if (rest.starts_with("```")) return "this is the fence of a Markdown block; delete the line";
    if (isDecimalComma(line)) return fmt::format("{}, not a comma", kDecimalPointHint);
    if (line.says("expected value, saw '#'"))
        return "a value is missing: # begins a comment, so a colour needs quotes";
    if (line.says("value:") || line.says("boolean:") || line.says("floating-point:") ||
        line.says("integer:")) {
        return explainValue(line);
    }
    if (line.says("inline table") && (rest.empty() || rest == "\r"))
        return "a table in { } must end on the line where it begins";
    if (rest.starts_with("//") || (line.at == 0 && rest.starts_with(';')))
        return "a comment begins with #";
    const bool inKey = line.says("expected '='") || line.says("expected ']'") || line.says("key");
    if (inKey && firstCharacter(rest).size() > 1 && !line.says("expected a comment"))
        return "a key or a name with letters beyond a to z needs quotes around it";
    return "";
}

}  // namespace

void requireUtf8(std::string_view bytes, const Location& file) {
    const std::size_t fault = std::min(validUtf8Start(bytes).size(), bytes.find('\0'));
    if (fault < bytes.size()) fail(locateByte(file, bytes, fault), kNotUtf8);
}

std::string explainToml(std::string_view text, const SyntaxFault& fault) {
    if (std::string slip = explainSlip(cutLine(text, fault)); !slip.empty()) return slip;
    constexpr std::string_view kPreamble = "Error while parsing ";
    if (!fault.description.starts_with(kPreamble)) return std::string(fault.description);
    return fmt::format("invalid {}", fault.description.substr(kPreamble.size()));
}

}  // namespace scree
