// Reading and replacing whole files. Errors begin with the path.
#pragma once

#include <cstddef>
#include <filesystem>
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
/// a store that is open is not.
Status replaceFile(const std::filesystem::path& file, std::span<const std::byte> bytes);

/// The file that a scene in `folder` means by `written`, which is UTF-8 and may come from Windows:
/// with backslashes, or in another letter case than the name on disk.
std::filesystem::path locateFile(const std::filesystem::path& folder, std::string_view written);

}  // namespace scree
