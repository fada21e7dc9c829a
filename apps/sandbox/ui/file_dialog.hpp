#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <scree/result.hpp>

namespace scree::sandbox {

/// Chooses a file to open, or a place to save. A path can be typed as well as browsed to.
class FileDialog {
public:
    /// With a `suggested` name it saves, and asks before it replaces a file.
    FileDialog(const std::filesystem::path& folder, const std::optional<std::string>& suggested);

    struct Outcome {
        bool open = true;
        std::optional<std::filesystem::path> chosen;
    };
    Outcome draw();

    bool saves() const { return saves_; }
    const std::filesystem::path& folder() const { return folder_; }
    /// Says why the chosen file would not do.
    void refuse(const Error& error) { message_ = error.message; }

private:
    struct Entry {
        bool isFile = false;
        std::string name;
        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    void setName(const std::string& name);
    bool drawEntries();
    std::optional<std::filesystem::path> accept();

    bool saves_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::array<char, 4096> name_{};
    std::string message_;
    std::filesystem::path replacing_;  ///< The file that the user has been warned of.
    bool wantsFocus_ = true;
};

}  // namespace scree::sandbox
