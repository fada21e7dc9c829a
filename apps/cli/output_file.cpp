#include "cli/output_file.hpp"

#include <cerrno>
#include <cstring>

#include "cli/temporary_files.hpp"

namespace scree::cli {
namespace {

Error cannotWrite(const std::filesystem::path& path,
                  const std::string& cause = std::strerror(errno)) {
    return {path.string() + ": cannot write: " + cause};
}

template <class Work>
Status tryWriting(const std::filesystem::path& path, const Work& work) {
    try {
        work();
        return {};
    } catch (const os::Refusal& refusal) {
        return cannotWrite(path, refusal.cause());
    } catch (const std::runtime_error& error) {
        return Error{path.string() + ": " + error.what()};
    }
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
    if (tryWriting(path, [&] { os::refuseAllButFiles(path); })) {
        const Status created =
            tryWriting(path, [&] { file.staged_ = temporaries.create(resolvePath(path)); });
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
    return tryWriting(path_, [&] {
        staged_.write(written_, bytes);
        written_ += bytes.size();
    });
}

Status OutputFile::close() {
    if (device_) return std::fclose(device_.release()) == 0 ? Status{} : cannotWrite(path_);
    return tryWriting(path_, [&] { std::exchange(staged_, {}).sync(); });
}

}  // namespace scree::cli
