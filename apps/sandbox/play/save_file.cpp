#include "sandbox/play/save_file.hpp"

#include <functional>
#include <string_view>
#include <utility>

#include <scree/files.hpp>

#include "input/file_system.hpp"

namespace scree::sandbox {
namespace {

/// No save that opens is larger.
constexpr std::size_t kMostHashedBytes = std::size_t{2} << 30;

/// If the file cannot be read, this hashes the error message instead.
std::optional<std::size_t> hashOfFile(const std::filesystem::path& file) {
    std::error_code unknown;
    if (!exists(file, unknown)) return std::nullopt;
    const Result<std::string> bytes = readFile(file, kMostHashedBytes);
    return std::hash<std::string_view>()(bytes ? *bytes : bytes.error().message);
}

}  // namespace

SaveFile::SaveFile(std::filesystem::path path) : path_(std::move(path)), hash_(hashOfFile(path_)) {}

bool SaveFile::replaced() const {
    const std::optional<std::size_t> now = hashOfFile(path_);
    return now && now != hash_;
}

Status SaveFile::write(const World& world) {
    // Encoding is slow, so it comes before the check.
    const std::vector<std::byte> bytes = encodeSave(world);
    if (replaced()) {
        return Error{"Another program has changed " + path_.filename().string() +
                     ". Save under this new name to keep both."};
    }
    if (Status written = replaceFile(path_, bytes); !written) return written;
    hash_ =
        std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return {};
}

}  // namespace scree::sandbox
