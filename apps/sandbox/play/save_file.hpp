#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

#include <scree/world.hpp>

namespace scree::sandbox {

/// A file to save to, which never overwrites what another program has put there meanwhile. It goes
/// by content, since a copy may keep a file's size and time.
class SaveFile {
public:
    /// Notes what the file holds now, if it exists. Make it before the file is read.
    explicit SaveFile(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }
    /// Whether its bytes differ from those last noted or written. False if the file is gone.
    bool replaced() const;
    /// Fails if it has been replaced, and then leaves it as it is.
    Status write(const World& world);

private:
    std::filesystem::path path_;
    std::optional<std::size_t> hash_;  ///< None if there was no file.
};

}  // namespace scree::sandbox
