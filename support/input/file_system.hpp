// Reading and replacing whole files. Errors begin with the path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <scree/result.hpp>

#include "base/os.hpp"

namespace scree {

/// Calls `work`, and returns what it throws as an error that begins with the file's name.
template <class Work>
Status onFile(const std::filesystem::path& file, const Work& work) {
    try {
        work();
        return {};
    } catch (const std::runtime_error& error) {
        return Error{os::utf8Of(file) + ": " + error.what()};
    }
}

std::string describeTooLarge(std::uint64_t bytes, std::size_t limit);

/// Reads a whole regular file. One of over `maxBytes` is refused before any of it is read.
Result<std::string> readFile(const std::filesystem::path& file, std::size_t maxBytes);

/// The first `count` bytes of a regular file, or all of a shorter one.
Result<std::string> readFileStart(const std::filesystem::path& file, std::size_t count);

/// A draft that takes a file's place in one step, so that the file is written whole or not at all,
/// even if the power fails. If the file is a link, its target is replaced. A read-only file or an
/// open store is refused. Failures throw std::runtime_error, without the file's name.
class Replacement {
public:
    explicit Replacement(const std::filesystem::path& file);
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { discard(); }

    void append(std::span<const std::byte> bytes);
    /// Waits until the bytes are on the disk. publish() does so too.
    void sync() const { draft_.sync(); }
    void publish();
    /// Removes a draft that is not published. Another thread may be appending meanwhile.
    void discard() const;

private:
    std::filesystem::path target_;
    os::Folder folder_;
    std::string draftName_;  ///< Empty while the draft has no name of its own in the folder.
    os::File draft_;
    std::uint64_t size_ = 0;
};

/// Writes and publishes a Replacement.
Status replaceFile(const std::filesystem::path& file, std::span<const std::byte> bytes);

/// The file that a scene in `folder` means by `written`, which is UTF-8 and may come from Windows:
/// with backslashes, or in another letter case than the name on disk.
std::filesystem::path locateFile(const std::filesystem::path& folder, std::string_view written);

}  // namespace scree
