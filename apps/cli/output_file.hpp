#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include <scree/result.hpp>

namespace scree::cli {

class TemporaryFiles;

/// The absolute path that a write to `path` would reach, through links that dangle too.
std::filesystem::path resolvePath(const std::filesystem::path& path);

/// A file being written. It takes its place at TemporaryFiles::commit(), and not before.
/// A device or a pipe has nothing to lose and must not be replaced, so it is written directly.
class OutputFile {
public:
    static Result<OutputFile> open(const std::filesystem::path& path, TemporaryFiles& temporaries);

    OutputFile(OutputFile&& other) noexcept;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile();

    Status write(std::span<const std::byte> bytes);

    /// Returns once the bytes are on the disk.
    Status close();

private:
    OutputFile(std::filesystem::path path, int descriptor, bool staged);

    std::filesystem::path path_;  ///< As the user gave it.
    int descriptor_;
    bool staged_;
};

}  // namespace scree::cli
