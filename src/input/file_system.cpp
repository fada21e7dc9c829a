#include "input/file_system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kInUse = "is in use by another program or stream";

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (isOpen()) ::close(number_);
    }

    bool isOpen() const { return number_ >= 0; }
    int number() const { return number_; }

private:
    int number_;
};

Error fileError(const fs::path& file, std::string_view cause) {
    return {fmt::format("{}: {}", file.string(), cause)};
}

Error systemError(const fs::path& file, std::string_view action, int code) {
    const std::string cause = foldCase(std::generic_category().message(code));
    return fileError(file, fmt::format("cannot {}: {}", action, cause));
}

Error notRegular(const fs::path& file, mode_t mode) {
    if (S_ISDIR(mode)) return fileError(file, "is a folder, not a file");
    if (S_ISFIFO(mode)) return fileError(file, "is a pipe, not a file");
    return fileError(file, "is a device or a socket, not a file");
}

Result<std::size_t> regularFileSize(const fs::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return systemError(file, "read", errno);
    if (!S_ISREG(status.st_mode)) return notRegular(file, status.st_mode);
    return static_cast<std::size_t>(status.st_size);
}

Result<std::string> readUpTo(const fs::path& file, std::size_t count) {
    const Descriptor input(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!input.isOpen()) return systemError(file, "read", errno);
    std::string bytes(count, '\0');
    std::size_t filled = 0;
    while (filled < count) {
        const ssize_t got = ::read(input.number(), &bytes[filled], count - filled);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) return systemError(file, "read", errno);
        if (got > 0) filled += static_cast<std::size_t>(got);
    }
    bytes.resize(filled);
    return bytes;
}

std::string describeSize(std::size_t bytes) {
    constexpr std::size_t kMegabyte = std::size_t{1} << 20;
    return bytes % kMegabyte == 0 ? fmt::format("{} MB", bytes / kMegabyte)
                                  : fmt::format("{} bytes", bytes);
}

/// Leaves the cause of a failure in errno.
bool writeAndSync(const Descriptor& output, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(output.number(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
    }
    return ::fsync(output.number()) == 0;
}

/// In a program that has closed its standard streams, a log line would otherwise land in the file.
int openAboveStandardStreams(const fs::path& file, int flags) {
    const int number = ::open(file.c_str(), flags | O_CLOEXEC, 0666);
    if (number < 0 || number > STDERR_FILENO) return number;
    const Descriptor low(number);
    return ::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
}

/// Creates a file under a name that no other writer has. Its number is -1 on failure.
std::pair<int, fs::path> createTemporary(const fs::path& folder) {
    for (unsigned attempt = 0;; ++attempt) {
        fs::path name = folder / fmt::format(".scree-{}-{}.tmp", ::getpid(), attempt);
        const int number = openAboveStandardStreams(name, O_WRONLY | O_CREAT | O_EXCL);
        if (number >= 0 || errno != EEXIST) return {number, std::move(name)};
    }
}

/// Makes a rename last. Some file systems cannot, and the file is whole either way.
void syncFolder(const fs::path& folder) {
    const Descriptor opened(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (opened.isOpen()) ::fsync(opened.number());
}

/// `folder / name`, or else the one entry of the folder that differs from it only in case.
fs::path entryInAnyCase(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = foldCase(name.string());
    fs::path match;
    int matches = 0;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        if (foldCase(entry->path().filename().string()) != wanted) continue;
        match = entry->path().filename();
        ++matches;
    }
    return folder / (matches == 1 ? match : name);
}

}  // namespace

Result<std::string> readFile(const fs::path& file, std::size_t maxBytes) {
    const Result<std::size_t> size = regularFileSize(file);
    if (!size) return size.error();
    if (*size > maxBytes) {
        return fileError(file, fmt::format("is too large: it has {} bytes, and the limit is {}",
                                           *size, describeSize(maxBytes)));
    }
    return readUpTo(file, *size);
}

Result<std::string> readFileStart(const fs::path& file, std::size_t count) {
    const Result<std::size_t> size = regularFileSize(file);
    if (!size) return size.error();
    return readUpTo(file, std::min(*size, count));
}

bool isLocked(const fs::path& file) {
    const Descriptor opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    struct flock lock {};
    lock.l_type = F_WRLCK;
    return opened.isOpen() && ::fcntl(opened.number(), F_OFD_GETLK, &lock) == 0 &&
           lock.l_type != F_UNLCK;
}

Status replaceFile(const fs::path& file, std::span<const std::byte> bytes) {
    struct stat old {};
    const bool existed = ::stat(file.c_str(), &old) == 0;
    if (existed && !S_ISREG(old.st_mode)) return notRegular(file, old.st_mode);
    // A rename would get past the protection of a read-only file.
    if (existed && ::access(file.c_str(), W_OK) != 0) return systemError(file, "write", errno);
    if (existed && isLocked(file)) return fileError(file, kInUse);

    std::error_code error;
    const fs::path target = existed ? fs::canonical(file, error) : file;
    if (error) return systemError(file, "write", error.value());
    const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";

    const auto [number, temporary] = createTemporary(folder);
    const Descriptor output(number);
    if (!output.isOpen()) return systemError(file, "write", errno);
    if (existed) ::fchmod(output.number(), old.st_mode & 0777);
    if (!writeAndSync(output, bytes) || ::rename(temporary.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        ::unlink(temporary.c_str());
        return systemError(file, "write", cause);
    }
    syncFolder(folder);
    return {};
}

fs::path locateFile(const fs::path& folder, std::string_view written) {
    std::u8string portable(written.begin(), written.end());
    std::replace(portable.begin(), portable.end(), u8'\\', u8'/');
#ifdef SCREE_FUZZING
    // A fuzzer's inputs stay among the files that its target has made.
    portable = fs::path(portable).filename().u8string();
    if (portable == u8"..") portable.clear();
#endif
    fs::path located = folder;
    for (const fs::path& name : fs::path(portable)) located = entryInAnyCase(located, name);
    return located;
}

}  // namespace scree
