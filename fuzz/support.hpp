// Checks and files, for every target.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <scree/result.hpp>

#include "fuzz/targets.hpp"

namespace scree::fuzz {

/// Throws unless the promise holds.
void expect(bool holds, std::string_view promise);

/// Whether it succeeded. An error must be one line.
template <class Outcome>
bool taken(const Outcome& outcome) {
    if (outcome) return true;
    const std::string& message = outcome.error().message;
    expect(!message.empty() && message.find('\n') == std::string::npos,
           "an error is one line: " + message);
    return false;
}

inline void checkWarning(const std::string& warning) {
    expect(warning.find('\n') == std::string::npos, "a warning is one line: " + warning);
}

inline std::span<const std::byte> bytesOf(std::string_view text) {
    return std::as_bytes(std::span(text));
}

inline std::string_view textOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The files of one of the project's folders, in order of name. There are none if it is missing.
std::vector<std::filesystem::path> filesIn(const std::filesystem::path& folder);
std::string contentsOf(const std::filesystem::path& file);
Inputs contentsIn(std::initializer_list<std::string_view> folders);

/// An empty temporary folder, for as long as it lives.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;

private:
    std::filesystem::path folder_;
};

}  // namespace scree::fuzz
