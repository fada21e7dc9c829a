#include "cli/output_file.hpp"

#include <cerrno>
#include <cstring>

#include "cli/temporary_files.hpp"

namespace scree::cli {
namespace {

Error cannotWrite(const std::filesystem::path& path) {
    const char* const cause = std::strerror(errno);
    return {path.string() + ": cannot write: " + cause};
}

}  // namespace

std::filesystem::path resolvePath(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path resolved = os::followLinks(std::filesystem::absolute(path, error));
    const std::filesystem::path canonical = std::filesystem::weakly_canonical(resolved, error);
    return error ? resolved : canonical;
}

Result<OutputFile> OutputFile::open(const std::filesystem::path& path,
                                    TemporaryFiles& temporaries) {
    OutputFile file;
    file.path_ = path;
    if (onFile(path, [&] { os::refuseAllButFiles(path); })) {
        const Status created =
            onFile(path, [&] { file.draft_ = &temporaries.create(resolvePath(path)); });
        if (!created) return created.error();
    } else {
        file.device_.reset(std::fopen(path.string().c_str(), "wb"));
        if (!file.device_) return cannotWrite(path);
    }
    return file;
}

Status OutputFile::write(std::span<const std::byte> bytes) {
    if (device_) {
        const bool whole =
            std::fwrite(bytes.data(), 1, bytes.size(), device_.get()) == bytes.size();
        return whole && std::fflush(device_.get()) == 0 ? Status{} : cannotWrite(path_);
    }
    return onFile(path_, [&] { draft_->append(bytes); });
}

Status OutputFile::close() {
    if (device_) return std::fclose(device_.release()) == 0 ? Status{} : cannotWrite(path_);
    return onFile(path_, [&] { draft_->sync(); });
}

}  // namespace scree::cli
