// The library's only contact with the operating system's files. Errors begin with the path.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <scree/result.hpp>

namespace scree {

/// All of a regular file. A longer one is refused before any of it is read.
Result<std::string> readFile(const std::filesystem::path& file, std::size_t maxBytes);

/// The first `count` bytes of a regular file, or all of a shorter one.
Result<std::string> readFileStart(const std::filesystem::path& file, std::size_t count);

/// Writes a file whole or not at all, even if the power fails. A link's target is replaced, and
/// a file under a FileLock is not.
Status replaceFile(const std::filesystem::path& file, std::span<const std::byte> bytes);

/// Keeps other callers, in this process or another, from a file for as long as it lives. It
/// conflicts with SQLite's locks, but unlike them it holds when the process closes another handle
/// of the file.
class FileLock {
public:
    /// A writer makes the file if need be, and readers share it.
    static Result<std::unique_ptr<FileLock>> take(const std::filesystem::path& file, bool writes);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    /// Whether the file's name still leads to the file that was locked.
    bool inPlace() const;
    /// Waits until no other reader has its turn.
    void takeTurn() const;
    void endTurn() const;

private:
    FileLock(int descriptor, std::filesystem::path file);

    int descriptor_;
    int process_;
    std::filesystem::path file_;
};

bool isLocked(const std::filesystem::path& file);

/// The file that a scene in `folder` means by `written`, which is UTF-8 and may come from Windows:
/// with backslashes, or in another letter case than the name on disk.
std::filesystem::path locateFile(const std::filesystem::path& folder, std::string_view written);

}  // namespace scree
