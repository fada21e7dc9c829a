#include "cli/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "cli/temporary_files.hpp"
#include "input/file_system.hpp"

namespace scree::cli {
namespace {

Error cannotWrite(const std::filesystem::path& path,
                  const std::string& cause = std::strerror(errno)) {
    return {path.string() + ": cannot write: " + cause};
}

}  // namespace

std::filesystem::path resolvePath(const std::filesystem::path& path) {
    constexpr int kMaxLinks = 40;  // as in Linux
    std::error_code error;
    std::filesystem::path resolved = std::filesystem::absolute(path, error);
    for (int link = 0; link < kMaxLinks; ++link) {
        const std::filesystem::path next = std::filesystem::read_symlink(resolved, error);
        if (error) break;
        resolved = resolved.parent_path() / next;
    }
    const std::filesystem::path canonical = std::filesystem::weakly_canonical(resolved, error);
    return error ? resolved : canonical;
}

Result<OutputFile> OutputFile::open(const std::filesystem::path& path,
                                    TemporaryFiles& temporaries) {
    struct stat existing {};
    const bool exists = stat(path.c_str(), &existing) == 0;
    if (!exists && errno != ENOENT) return cannotWrite(path);

    if (exists && !S_ISREG(existing.st_mode)) {
        const int descriptor = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
        if (descriptor < 0) return cannotWrite(path);
        return OutputFile(path, descriptor, false);
    }

    // A rename would replace even a file that its owner has made read-only.
    if (exists && access(path.c_str(), W_OK) != 0) return cannotWrite(path);
    if (exists && isLocked(path)) return cannotWrite(path, "it is a store that is in use");
    const Result<int> descriptor = temporaries.create(resolvePath(path));
    if (!descriptor) return cannotWrite(path, descriptor.error().message);
    // Some file systems have no permissions to keep, so this may fail.
    if (exists) fchmod(*descriptor, existing.st_mode & 0777);
    return OutputFile(path, *descriptor, true);
}

OutputFile::OutputFile(std::filesystem::path path, int descriptor, bool staged)
    : path_(std::move(path)), descriptor_(descriptor), staged_(staged) {}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : OutputFile(std::move(other.path_), std::exchange(other.descriptor_, -1), other.staged_) {}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

Status OutputFile::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return cannotWrite(path_);
        if (written > 0) bytes = bytes.subspan(written);
    }
    return {};
}

Status OutputFile::close() {
    if (staged_ && fsync(descriptor_) != 0) return cannotWrite(path_);
    if (::close(std::exchange(descriptor_, -1)) != 0) return cannotWrite(path_);
    return {};
}

}  // namespace scree::cli
