// Linux, macOS and WebAssembly.
#include "base/os.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <memory>
#include <new>
#include <system_error>
#include <thread>
#include <tuple>

#include <fmt/format.h>

namespace scree::os {
namespace {

static_assert(sizeof(off_t) == 8, "Define _FILE_OFFSET_BITS as 64.");

// Both locks are on ranges of bytes. A gap keeps the system from joining them into one.
constexpr off_t kHeldBytes = off_t{1} << 62;
constexpr off_t kTurnByte = kHeldBytes + 1;

[[noreturn]] void failTo(std::string_view action, int code = errno) {
    throw Refusal(action, std::generic_category().message(code));
}

int numberOf(const Descriptor& file) {
    return static_cast<int>(file.value());
}

/// Calls again when a signal has interrupted.
template <class Call>
auto persist(const Call& call) {
    for (;;) {
        const auto outcome = call();
        if (outcome >= 0 || errno != EINTR) return outcome;
    }
}

struct stat statusOf(const Descriptor& file) {
    struct stat status {};
    if (::fstat(numberOf(file), &status) != 0) failTo("read");
    return status;
}

#ifdef __EMSCRIPTEN__
/// Emscripten has no locks on files. It has one process and one thread too, so a list will do.
int lockCall(const Descriptor& file, int command, struct flock& lock) {
    struct Held {
        int owner;
        ino_t serial;
        struct flock range;
    };
    static auto& all = *new std::vector<Held>;
    const Held wanted{numberOf(file), statusOf(file).st_ino, lock};
    const auto overlaps = [&](const Held& held) {
        const auto endsAfter = [](const struct flock& a, const struct flock& b) {
            return a.l_len == 0 || a.l_start + a.l_len > b.l_start;
        };
        return held.serial == wanted.serial && endsAfter(held.range, lock) &&
               endsAfter(lock, held.range);
    };
    const auto blocker = std::ranges::find_if(all, [&](const Held& held) {
        return held.owner != wanted.owner && overlaps(held) && lock.l_type != F_UNLCK &&
               (held.range.l_type == F_WRLCK || lock.l_type == F_WRLCK);
    });
    if (command == F_OFD_GETLK) {
        lock.l_type = F_UNLCK;
        if (blocker != all.end()) lock = blocker->range;
        return 0;
    }
    if (blocker != all.end()) {
        errno = EAGAIN;
        return -1;
    }
    std::erase_if(all,
                  [&](const Held& held) { return held.owner == wanted.owner && overlaps(held); });
    if (lock.l_type != F_UNLCK) all.push_back(wanted);
    return 0;
}
#else
int lockCall(const Descriptor& file, int command, struct flock& lock) {
    return ::fcntl(numberOf(file), command, &lock);
}
#endif

bool setLock(const Descriptor& file, int command, int type, off_t start, off_t length) {
    struct flock lock {};
    lock.l_type = static_cast<short>(type);
    lock.l_start = start;
    lock.l_len = length;
    return persist([&] { return lockCall(file, command, lock); }) == 0;
}

/// Another's lock on a range. Its type is F_UNLCK if there is none.
struct flock findLock(const Descriptor& file, off_t start, off_t length) {
    struct flock lock {};
    lock.l_type = F_WRLCK;
    lock.l_start = start;
    lock.l_len = length;
    if (lockCall(file, F_OFD_GETLK, lock) != 0) failTo("lock");
    return lock;
}

/// In a program that has closed its standard streams, a log line would otherwise land in the file.
Descriptor openAt(int folder, const char* name, int flags) {
    Descriptor file(
        persist([&] { return ::openat(folder, name, flags | O_CLOEXEC | O_NONBLOCK, 0666); }));
    if (!file || numberOf(file) > STDERR_FILENO) return file;
    return Descriptor(::fcntl(numberOf(file), F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

/// Merely opening a device or a pipe can have effects.
void refuseAllButFilesAt(int folder, const char* name) {
    struct stat status {};
    if (::fstatat(folder, name, &status, 0) != 0 || S_ISREG(status.st_mode)) return;
    if (S_ISDIR(status.st_mode)) throw std::runtime_error("is a folder, not a file");
    if (S_ISFIFO(status.st_mode)) throw std::runtime_error("is a pipe, not a file");
    throw std::runtime_error("is a device or a socket, not a file");
}

int flush(const Descriptor& file) {
#ifdef __APPLE__
    // There fsync() leaves the bytes in the drive's cache, but some file systems have no more.
    return ::fcntl(numberOf(file), F_FULLFSYNC) == 0 ? 0 : ::fsync(numberOf(file));
#else
    return ::fdatasync(numberOf(file));
#endif
}

/// Neither is allowed on every file system, or to every user, and the file works without.
void copyRights(const Descriptor& from, const Descriptor& to) {
    if (!from) return;
    const struct stat model = statusOf(from);
    std::ignore = ::fchown(numberOf(to), model.st_uid, model.st_gid);
    ::fchmod(numberOf(to), model.st_mode & 0777);
}

std::string hiddenName(unsigned attempt) {
    return fmt::format(".scree-{}-{}.tmp", ::getpid(), attempt);
}

std::string pathOfOpen(const Descriptor& file) {
    return fmt::format("/proc/self/fd/{}", numberOf(file));
}

}  // namespace

Descriptor::~Descriptor() {
    if (*this) ::close(numberOf(*this));
}

File::~File() {
    // A child of fork() would keep the locks after this closes.
    if (descriptor_) setLock(descriptor_, F_OFD_SETLK, F_UNLCK, 0, 0);
}

File File::toRead(const std::filesystem::path& path) {
    refuseAllButFiles(path);
    Descriptor file = openAt(AT_FDCWD, path.c_str(), O_RDONLY);
    if (!file) failTo("read");
    return {std::move(file), false};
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
            return ::pread(numberOf(descriptor_), &bytes[filled], bytes.size() - filled,
                           static_cast<off_t>(offset + filled));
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
            return ::pwrite(numberOf(descriptor_), bytes.data(), bytes.size(),
                            static_cast<off_t>(offset));
        });
        if (count < 0) failTo("write");
        bytes = bytes.subspan(count);
        offset += count;
    }
}

void File::truncate(std::uint64_t size) const {
    const auto length = static_cast<off_t>(size);
    if (persist([&] { return ::ftruncate(numberOf(descriptor_), length); }) != 0) failTo("write");
}

void File::sync() const {
    if (persist([&] { return flush(descriptor_); }) != 0) failTo("write");
}

bool File::hold(bool alone) const {
    if (setLock(descriptor_, F_OFD_SETLK, alone ? F_WRLCK : F_RDLCK, 0, kHeldBytes)) return true;
    if (errno != EAGAIN && errno != EACCES) failTo("lock");
    return false;
}

bool File::heldByWriter() const {
    const struct flock lock = findLock(descriptor_, 0, kHeldBytes);
    return lock.l_type == F_WRLCK && lock.l_len == kHeldBytes;
}

bool File::lockedByAnother() const {
    struct flock lock {};
    lock.l_type = F_WRLCK;
    // A file system without locks has none to find.
    return lockCall(descriptor_, F_OFD_GETLK, lock) == 0 && lock.l_type != F_UNLCK;
}

bool File::takeTurn() const {
    // A lock on the whole file may last for hours, so it is never waited for.
    const struct flock other = findLock(descriptor_, kTurnByte, 1);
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
#ifdef __linux__
    // This needs no right to list the folder.
    constexpr int kAccess = O_PATH;
#else
    constexpr int kAccess = O_RDONLY;
#endif
    descriptor_ = openAt(AT_FDCWD, folder.c_str(), kAccess | O_DIRECTORY);
    if (!descriptor_) failTo(toWrite ? "write" : "read");
    if (!file.has_filename()) throw std::runtime_error("is a folder, not a file");
}

File Folder::open(const std::string& name, bool toWrite) const {
    refuseAllButFilesAt(numberOf(descriptor_), name.c_str());
    for (const bool writable : {true, false}) {
        const int access = writable ? O_RDWR : O_RDONLY;
        if (Descriptor file = openAt(numberOf(descriptor_), name.c_str(), access | O_NOFOLLOW))
            return {std::move(file), writable};
        if (errno == ENOENT) return {};
        if (toWrite) failTo("write");
    }
    failTo("read");
}

File Folder::create(const std::string& name, const File& model) const {
    Descriptor file = openAt(numberOf(descriptor_), name.c_str(), O_RDWR | O_CREAT | O_EXCL);
    if (!file && errno != EEXIST) failTo("write");
    if (file) copyRights(model.descriptor_, file);
    return {std::move(file), true};
}

File Folder::createDraft(std::string& name, const File& model) const {
#ifdef __linux__
    Descriptor nameless = openAt(numberOf(descriptor_), ".", O_RDWR | O_TMPFILE);
    if (nameless && ::access(pathOfOpen(nameless).c_str(), F_OK) == 0) {
        copyRights(model.descriptor_, nameless);
        return {std::move(nameless), true};
    }
#endif
    for (unsigned attempt = 0;; ++attempt) {
        std::string hidden = hiddenName(attempt);
        if (File file = create(hidden, model)) {
            name = std::move(hidden);
            return file;
        }
    }
}

void Folder::publish(const File& draft, std::string& draftName, const std::string& name,
                     File& /*old*/) const {
    draft.sync();
    // Only a rename can replace a file, and it needs a name to start from.
    for (unsigned attempt = 0; draftName.empty(); ++attempt) {
        if (::linkat(AT_FDCWD, pathOfOpen(draft.descriptor_).c_str(), numberOf(descriptor_),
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
    struct stat named {};
    return file && ::fstatat(numberOf(descriptor_), name.c_str(), &named, 0) == 0 &&
           named.st_ino == file.serial();
}

std::size_t Folder::longestName(const std::string& /*start*/) const {
    const long longest = ::fpathconf(numberOf(descriptor_), _PC_NAME_MAX);
    return longest > 0 ? longest : NAME_MAX;
}

std::vector<std::string> Folder::list() const {
    const Descriptor readable = openAt(numberOf(descriptor_), ".", O_RDONLY | O_DIRECTORY);
    if (!readable) return {};
    // The listing closes the number that it is given.
    const auto close = [](DIR* listing) { ::closedir(listing); };
    const std::unique_ptr<DIR, decltype(close)> listing(
        ::fdopendir(::fcntl(numberOf(readable), F_DUPFD_CLOEXEC, 0)));
    std::vector<std::string> found;
    while (const dirent* entry = listing ? ::readdir(listing.get()) : nullptr)
        found.emplace_back(entry->d_name);
    return found;
}

void Folder::rename(const std::string& from, const std::string& to) const {
    if (::renameat(numberOf(descriptor_), from.c_str(), numberOf(descriptor_), to.c_str()) != 0)
        failTo("write");
}

bool Folder::remove(const std::string& name) const {
    return ::unlinkat(numberOf(descriptor_), name.c_str(), 0) == 0;
}

void Folder::sync() const {
    const Descriptor readable = openAt(numberOf(descriptor_), ".", O_RDONLY | O_DIRECTORY);
    if (readable) ::fsync(numberOf(readable));
}

std::string utf8Of(const std::filesystem::path& path) {
    return path.native();
}

std::filesystem::path pathOf(std::string_view utf8) {
    return utf8;
}

void refuseAllButFiles(const std::filesystem::path& path) {
    refuseAllButFilesAt(AT_FDCWD, path.c_str());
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
    struct stat named {};
    if (::stat(path.c_str(), &named) != 0) return errno == ENAMETOOLONG;
    const struct stat held = statusOf(file.descriptor_);
    return named.st_dev == held.st_dev && named.st_ino == held.st_ino;
}

int usableCores() {
#ifdef __linux__
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void watchForks(void (*before)(), void (*inParent)(), void (*inChild)()) {
    if (::pthread_atfork(before, inParent, inChild) != 0) throw std::bad_alloc();
}

}  // namespace scree::os
