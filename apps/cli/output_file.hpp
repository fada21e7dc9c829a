#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>

#include <scree/result.hpp>

#include "input/file_system.hpp"

namespace scree::cli {

class TemporaryFiles;

/// Returns the absolute path that a write to `path` would reach, even through dangling links.
std::filesystem::path resolvePath(const std::filesystem::path& path);

/// A file being written. It takes its place at TemporaryFiles::commit(), and not before.
/// A device or a pipe has nothing to lose and must not be replaced, so it is written directly.
class OutputFile {
public:
    static Result<OutputFile> open(const std::filesystem::path& path, TemporaryFiles& temporaries);

    Status write(std::span<const std::byte> bytes);

    /// Returns once the bytes are on the disk.
    Status close();

private:
    struct Closer {
        void operator()(std::FILE* stream) const { std::fclose(stream); }
    };

    OutputFile() = default;

    std::filesystem::path path_;  ///< As the user gave it.
    std::unique_ptr<std::FILE, Closer> device_;
    Replacement* draft_ = nullptr;  ///< Null if there is a device.
};

}  // namespace scree::cli
