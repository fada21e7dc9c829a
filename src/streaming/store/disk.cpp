#include "streaming/store/disk.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"

namespace scree::store {
namespace {

// Both locks are on ranges of bytes. A gap keeps the system from joining them into one.
constexpr off64_t kHeldBytes = off64_t{1} << 62;
constexpr off64_t kTurnByte = kHeldBytes + 1;

[[noreturn]] void failTo(std::string_view action, int code = errno) {
    throw std::runtime_error(
        fmt::format("cannot {}: {}", action, foldCase(std::generic_category().message(code))));
}

/// Calls again when a signal has interrupted.
template <class Call>
auto persist(const Call& call) {
    for (;;) {
        const auto outcome = call();
        if (outcome >= 0 || errno != EINTR) return outcome;
    }
}

struct stat64 statusOf(const Descriptor& file) {
    struct stat64 status {};
    if (::fstat64(file.number(), &status) != 0) failTo("read");
    return status;
}

bool setLock(const Descriptor& file, int command, int type, off64_t start, off64_t length) {
    struct flock64 lock {};
    lock.l_type = static_cast<short>(type);
    lock.l_start = start;
    lock.l_len = length;
    return persist([&] { return ::fcntl(file.number(), command, &lock); }) == 0;
}

/// Another's lock on a range. Its type is F_UNLCK if there is none.
struct flock64 findLock(const Descriptor& file, off64_t start, off64_t length) {
    struct flock64 lock {};
    lock.l_type = F_WRLCK;
    lock.l_start = start;
    lock.l_len = length;
    if (::fcntl(file.number(), F_OFD_GETLK, &lock) != 0) failTo("lock");
    return lock;
}

Descriptor openAt(int folder, const char* name, int flags) {
    return Descriptor(
        persist([&] { return ::openat64(folder, name, flags | O_CLOEXEC | O_NONBLOCK, 0666); }));
}

/// Neither is allowed on every file system, or to every user, and the file works without.
void copyRights(const Descriptor& from, const Descriptor& to) {
    if (!from) return;
    const struct stat64 model = statusOf(from);
    std::ignore = ::fchown(to.number(), model.st_uid, model.st_gid);
    ::fchmod(to.number(), model.st_mode & 0777);
}

std::string hiddenName(unsigned attempt) {
    return fmt::format(".scree-{}-{}.tmp", ::getpid(), attempt);
}

std::string pathOfOpen(const Descriptor& file) {
    return fmt::format("/proc/self/fd/{}", file.number());
}

}  // namespace

/// In a program that has closed its standard streams, a log line would otherwise land in the file.
Descriptor::Descriptor(int number) : number_(number) {
    if (number < 0 || number > STDERR_FILENO) return;
    number_ = ::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    ::close(number);
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(writable_, other.writable_);
    return *this;
}

File::~File() {
    // A child of fork() would keep the locks after this closes.
    if (descriptor_) setLock(descriptor_, F_OFD_SETLK, F_UNLCK, 0, 0);
}

std::uint64_t File::serial() const {
    return statusOf(descriptor_).st_ino;
}

std::uint64_t File::size() const {
    return statusOf(descriptor_).st_size;
}

std::size_t File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t count = persist([&] {
            return ::pread64(descriptor_.number(), &bytes[filled], bytes.size() - filled,
                             static_cast<off64_t>(offset + filled));
        });
        if (count < 0) failTo("read");
        if (count == 0) break;
        filled += count;
    }
    return filled;
}

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = persist([&] {
            return ::pwrite64(descriptor_.number(), bytes.data(), bytes.size(),
                              static_cast<off64_t>(offset));
        });
        if (count < 0) failTo("write");
        bytes = bytes.subspan(count);
        offset += count;
    }
}

void File::truncate(std::uint64_t size) const {
    const auto length = static_cast<off64_t>(size);
    if (persist([&] { return ::ftruncate64(descriptor_.number(), length); }) != 0) failTo("write");
}

void File::sync() const {
    if (persist([&] { return ::fdatasync(descriptor_.number()); }) != 0) failTo("write");
}

bool File::hold(bool alone) const {
    if (setLock(descriptor_, F_OFD_SETLK, alone ? F_WRLCK : F_RDLCK, 0, kHeldBytes)) return true;
    if (errno != EAGAIN && errno != EACCES) failTo("lock");
    return false;
}

bool File::heldByWriter() const {
    const struct flock64 lock = findLock(descriptor_, 0, kHeldBytes);
    return lock.l_type == F_WRLCK && lock.l_len == kHeldBytes;
}

bool File::takeTurn() const {
    // A lock on the whole file may last for hours, so it is never waited for.
    const struct flock64 other = findLock(descriptor_, kTurnByte, 1);
    const bool lasting = other.l_type != F_UNLCK && other.l_start != kTurnByte;
    if (lasting && other.l_type == F_WRLCK) return false;
    const int type = writable_ && !lasting ? F_WRLCK : F_RDLCK;
    if (!setLock(descriptor_, F_OFD_SETLKW, type, kTurnByte, 1)) failTo("lock");
    return true;
}

void File::endTurn() const {
    setLock(descriptor_, F_OFD_SETLK, F_UNLCK, kTurnByte, 1);
}

Folder::Folder(const std::filesystem::path& file, bool toWrite) {
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    descriptor_ = openAt(AT_FDCWD, folder.c_str(), O_PATH | O_DIRECTORY);
    if (!descriptor_) failTo(toWrite ? "write" : "read");
    if (!file.has_filename()) throw std::runtime_error("is a folder, not a file");
}

File Folder::open(const std::string& name, bool toWrite) const {
    // Merely opening a device or a pipe can have effects.
    struct stat64 status {};
    if (::fstatat64(descriptor_.number(), name.c_str(), &status, 0) == 0) {
        if (S_ISDIR(status.st_mode)) throw std::runtime_error("is a folder, not a file");
        if (S_ISFIFO(status.st_mode)) throw std::runtime_error("is a pipe, not a file");
        if (!S_ISREG(status.st_mode))
            throw std::runtime_error("is a device or a socket, not a file");
    }
    for (const bool writable : {true, false}) {
        const int access = writable ? O_RDWR : O_RDONLY;
        if (Descriptor file = openAt(descriptor_.number(), name.c_str(), access | O_NOFOLLOW))
            return {std::move(file), writable};
        if (errno == ENOENT) return {};
        if (toWrite) failTo("write");
    }
    failTo("read");
}

File Folder::create(const std::string& name, const File& model) const {
    Descriptor file = openAt(descriptor_.number(), name.c_str(), O_RDWR | O_CREAT | O_EXCL);
    if (!file && errno != EEXIST) failTo("write");
    if (file) copyRights(model.descriptor_, file);
    return {std::move(file), true};
}

File Folder::createDraft(std::string& name, const File& model) const {
    Descriptor nameless = openAt(descriptor_.number(), ".", O_RDWR | O_TMPFILE);
    if (nameless && ::access(pathOfOpen(nameless).c_str(), F_OK) == 0) {
        copyRights(model.descriptor_, nameless);
        return {std::move(nameless), true};
    }
    for (unsigned attempt = 0;; ++attempt) {
        if (File file = create(hiddenName(attempt), model)) {
            name = hiddenName(attempt);
            return file;
        }
    }
}

void Folder::publish(const File& draft, std::string& draftName, const std::string& name) const {
    draft.sync();
    // Only a rename can replace a file, and it needs a name to start from.
    for (unsigned attempt = 0; draftName.empty(); ++attempt) {
        if (::linkat(AT_FDCWD, pathOfOpen(draft.descriptor_).c_str(), descriptor_.number(),
                     hiddenName(attempt).c_str(), AT_SYMLINK_FOLLOW) == 0) {
            draftName = hiddenName(attempt);
        } else if (errno != EEXIST) {
            failTo("write");
        }
    }
    rename(draftName, name);
    draftName.clear();
    sync();
}

bool Folder::names(const std::string& name, const File& file) const {
    struct stat64 named {};
    return file && ::fstatat64(descriptor_.number(), name.c_str(), &named, 0) == 0 &&
           named.st_ino == file.serial();
}

std::size_t Folder::longestName() const {
    const long longest = ::fpathconf(descriptor_.number(), _PC_NAME_MAX);
    return longest > 0 ? longest : NAME_MAX;
}

std::vector<std::string> Folder::list() const {
    const Descriptor readable = openAt(descriptor_.number(), ".", O_RDONLY | O_DIRECTORY);
    if (!readable) return {};
    // The listing closes the number that it is given.
    const auto close = [](DIR* listing) { ::closedir(listing); };
    const std::unique_ptr<DIR, decltype(close)> listing(
        ::fdopendir(::fcntl(readable.number(), F_DUPFD_CLOEXEC, 0)));
    std::vector<std::string> found;
    while (const dirent64* entry = listing ? ::readdir64(listing.get()) : nullptr)
        found.emplace_back(entry->d_name);
    return found;
}

void Folder::rename(const std::string& from, const std::string& to) const {
    if (::renameat(descriptor_.number(), from.c_str(), descriptor_.number(), to.c_str()) != 0)
        failTo("write");
}

bool Folder::remove(const std::string& name) const {
    return ::unlinkat(descriptor_.number(), name.c_str(), 0) == 0;
}

void Folder::sync() const {
    const Descriptor readable = openAt(descriptor_.number(), ".", O_RDONLY | O_DIRECTORY);
    if (readable) ::fsync(readable.number());
}

std::filesystem::path followLinks(std::filesystem::path file) {
    // Opening reports a chain that is longer, or endless.
    constexpr int kMostLinks = 40;
    for (int link = 0; link < kMostLinks; ++link) {
        std::error_code noLink;
        const std::filesystem::path target = std::filesystem::read_symlink(file, noLink);
        if (noLink) break;
        file = file.parent_path() / target;
    }
    return file;
}

bool mayLeadTo(const std::filesystem::path& path, const File& file) {
    struct stat64 named {};
    if (::stat64(path.c_str(), &named) != 0) return errno == ENAMETOOLONG;
    const struct stat64 held = statusOf(file.descriptor_);
    return named.st_dev == held.st_dev && named.st_ino == held.st_ino;
}

}  // namespace scree::store
