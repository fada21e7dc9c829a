#include "base/os.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include <fmt/format.h>

namespace scree::os {
namespace {

/// Locks keep out reads and writes too, so they lie where a store has no data.
struct Range {
    std::uint64_t start;
    DWORD length;
};

// SQLite locks these, and leaves their page empty. Its readers pass through the first byte alone.
constexpr Range kHeldAlone{0x40000000, 512};
constexpr Range kHeldShared{0x40000001, 511};
// Windows does not say whose a lock is, so a writer holds this as well.
constexpr Range kWriter{std::uint64_t{1} << 62, 1};
constexpr Range kTurn{kWriter.start + 1, 1};

constexpr DWORD kAlone = LOCKFILE_EXCLUSIVE_LOCK;
constexpr DWORD kShared = 0;
constexpr DWORD kAtOnce = LOCKFILE_FAIL_IMMEDIATELY;

/// A path with this prefix may have 32,767 characters, and is taken as it is.
constexpr std::wstring_view kLong = LR"(\\?\)";
constexpr std::wstring_view kLongNetwork = LR"(\\?\UNC\)";
constexpr std::wstring_view kDevice = LR"(\\.\)";

constexpr std::size_t kLongestName = 255;
constexpr std::size_t kMostBytesInCall = std::size_t{1} << 24;

// Windows 10 has these, but not every compiler's headers do. With them an open file's name is
// free at once, as in POSIX.
constexpr auto kDispositionEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(21);
constexpr auto kRenameEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
constexpr DWORD kEvenIfOpen = 3;

std::string narrow(std::wstring_view text) {
    const int length = static_cast<int>(text.size());
    std::string utf8(3 * text.size(), '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), length, utf8.data(), 3 * length,
                                    nullptr, nullptr));
    return utf8;
}

std::wstring widen(std::string_view utf8) {
    const int length = static_cast<int>(utf8.size());
    std::wstring text(utf8.size(), L'\0');
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), length, text.data(), length));
    return text;
}

/// The common ones read as on other systems, and not in the user's language.
std::string describe(DWORD code) {
    switch (code) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND:
            return "No such file or directory";
        case ERROR_ACCESS_DENIED:
            return "Permission denied";
        case ERROR_DISK_FULL:
        case ERROR_HANDLE_DISK_FULL:
            return "No space left on device";
        case ERROR_FILENAME_EXCED_RANGE:
            return "File name too long";
        case ERROR_INVALID_NAME:
            return "Windows does not allow that name";
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION:
            return "Another program has it open";
        default:
            break;
    }
    std::array<wchar_t, 512> text{};
    const DWORD length = FormatMessageW(
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
        nullptr, code, 0, text.data(), static_cast<DWORD>(text.size()), nullptr);
    std::string cause = narrow({text.data(), length});
    cause.erase(cause.find_last_not_of(". ") + 1);
    return cause.empty() ? fmt::format("Error {}", code) : cause;
}

[[noreturn]] void failTo(std::string_view action, DWORD code = GetLastError()) {
    throw Refusal(action, describe(code));
}

HANDLE handleOf(const Descriptor& file) {
    return reinterpret_cast<HANDLE>(file.value());
}

/// The text of a call that returns its length, or the room that it needs, or 0 if it fails.
template <class Call>
std::wstring textFrom(const Call& call) {
    for (std::wstring text(MAX_PATH, L'\0');;) {
        const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = length < text.size();
        text.resize(length);
        if (fits) return text;
    }
}

/// Absolute, and spelt as Windows would: "NUL" becomes a device, and "save." loses its dot.
std::wstring fullPath(const std::filesystem::path& path) {
    if (path.native().starts_with(kLong)) return path.native();
    const std::wstring full = textFrom([&](wchar_t* text, DWORD room) {
        return GetFullPathNameW(path.c_str(), room, text, nullptr);
    });
    return full.empty() ? path.native() : full;
}

std::wstring longPath(const std::filesystem::path& path) {
    const std::wstring full = fullPath(path);
    if (full.empty() || full.starts_with(kLong) || full.starts_with(kDevice)) return full;
    return full.starts_with(LR"(\\)") ? std::wstring(kLongNetwork) + full.substr(2)
                                      : std::wstring(kLong) + full;
}

/// Tries again for a second at most while `isBusy` accepts the error, since virus scanners and
/// indexers open every new file for a moment.
template <class Call, class IsBusy>
auto outwait(const Call& call, const IsBusy& isBusy) {
    constexpr DWORD kLongestPause = 512;
    for (DWORD pause = 1;; pause *= 2) {
        auto outcome = call();
        if (outcome || pause > kLongestPause || !isBusy(GetLastError())) return outcome;
        Sleep(pause);
    }
}

/// Others may do anything with the file meanwhile, even rename or delete it.
Descriptor openPath(const std::wstring& path, DWORD access, DWORD creation = OPEN_EXISTING,
                    DWORD flags = FILE_ATTRIBUTE_NORMAL, SECURITY_ATTRIBUTES* rights = nullptr) {
    constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return outwait(
        [&] {
            return Descriptor(reinterpret_cast<std::intptr_t>(
                CreateFileW(path.c_str(), access, kShareAll, rights, creation, flags, nullptr)));
        },
        [](DWORD code) { return code == ERROR_SHARING_VIOLATION; });
}

/// It needs no rights, and may be a folder.
Descriptor openToAsk(const std::wstring& path) {
    return openPath(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/// A store's own handles lack this right, which would keep out programs that do not share it.
Descriptor openToMove(const std::wstring& path) {
    return openPath(path, DELETE, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
}

BY_HANDLE_FILE_INFORMATION statusOf(const Descriptor& file) {
    BY_HANDLE_FILE_INFORMATION status{};
    if (GetFileInformationByHandle(handleOf(file), &status) == 0) failTo("read");
    return status;
}

std::uint64_t join(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

std::uint64_t serialOf(const Descriptor& file) {
    const BY_HANDLE_FILE_INFORMATION status = statusOf(file);
    return join(status.nFileIndexHigh, status.nFileIndexLow);
}

OVERLAPPED placeAt(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

/// Returns false if another's lock is in the way.
bool lock(const Descriptor& file, Range range, DWORD how) {
    OVERLAPPED place = placeAt(range.start);
    if (LockFileEx(handleOf(file), how, 0, range.length, 0, &place) != 0) return true;
    if (GetLastError() != ERROR_LOCK_VIOLATION) failTo("lock");
    return false;
}

void unlock(const Descriptor& file, Range range) {
    OVERLAPPED place = placeAt(range.start);
    UnlockFileEx(handleOf(file), 0, range.length, 0, &place);
}

/// The only way to ask is to take the lock for a moment.
bool couldLock(const Descriptor& file, Range range, DWORD how) {
    if (!lock(file, range, how | kAtOnce)) return false;
    unlock(file, range);
    return true;
}

/// Its security descriptor. It is empty on a file system without any, where files work without.
std::vector<std::byte> rightsOf(const Descriptor& file) {
    if (!file) return {};
    DWORD size = 0;
    GetKernelObjectSecurity(handleOf(file), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> rights(size);
    if (GetKernelObjectSecurity(handleOf(file), DACL_SECURITY_INFORMATION, rights.data(), size,
                                &size) == 0)
        return {};
    return rights;
}

/// Returns none if the name is taken.
Descriptor createAt(const std::wstring& path, DWORD moreAccess, const Descriptor& model) {
    std::vector<std::byte> rights = rightsOf(model);
    SECURITY_ATTRIBUTES attributes{sizeof attributes, rights.empty() ? nullptr : rights.data(),
                                   FALSE};
    // What has the name may go at any moment, unless it is a link that leads nowhere.
    constexpr int kAttempts = 3;
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
        if (Descriptor file = openPath(path, GENERIC_READ | GENERIC_WRITE | moreAccess, CREATE_NEW,
                                       FILE_ATTRIBUTE_NORMAL, &attributes))
            return file;
        if (GetLastError() != ERROR_FILE_EXISTS) failTo("write");
        if (openToAsk(path)) return {};
    }
    failTo("write");
}

/// A name is not free while its file waits to be deleted, and then opening it is denied, as it is
/// in a read-only folder. So none is used twice.
std::string hiddenName() {
    LARGE_INTEGER now{};
    QueryPerformanceCounter(&now);
    return fmt::format(".scree-{}-{}.tmp", GetCurrentThreadId(), now.QuadPart);
}

Descriptor createHiddenIn(const std::wstring& folder, std::string& name, const Descriptor& model) {
    for (;;) {
        std::string hidden = hiddenName();
        if (Descriptor file = createAt(folder + widen(hidden), DELETE, model)) {
            name = std::move(hidden);
            return file;
        }
    }
}

bool setDoomed(const Descriptor& file, bool doomed) {
    FILE_DISPOSITION_INFO info{static_cast<BOOLEAN>(doomed)};
    return SetFileInformationByHandle(handleOf(file), FileDispositionInfo, &info, sizeof info) != 0;
}

bool renameBy(FILE_INFO_BY_HANDLE_CLASS call, DWORD flags, const Descriptor& file,
              const std::wstring& to) {
    const std::size_t nameBytes = to.size() * sizeof(wchar_t);
    std::vector<std::byte> bytes(sizeof(FILE_RENAME_INFO) + nameBytes);
    FILE_RENAME_INFO info{};
    info.FileNameLength = static_cast<DWORD>(nameBytes);
    std::memcpy(bytes.data(), &info, sizeof info);
    // Both calls take their flags first, but older headers know only the one byte of the older.
    std::memcpy(bytes.data(), &flags, sizeof flags);
    std::memcpy(&bytes[offsetof(FILE_RENAME_INFO, FileName)], to.data(), nameBytes);
    return SetFileInformationByHandle(handleOf(file), call, bytes.data(),
                                      static_cast<DWORD>(bytes.size())) != 0;
}

/// FAT and network drives replace only a file that nobody has open, so there `old` is closed.
void replace(const Descriptor& file, const std::wstring& to, File& old) {
    if (renameBy(kRenameEx, kEvenIfOpen, file, to)) return;
    old = {};
    const bool renamed = outwait(
        [&] { return renameBy(FileRenameInfo, TRUE, file, to); },
        [](DWORD code) { return code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED; });
    if (!renamed) failTo("write");
}

bool isLocal(const std::wstring& folder) {
    const std::wstring drive = folder.substr(kLong.size(), 3);
    return !folder.starts_with(kLongNetwork) && GetDriveTypeW(drive.c_str()) != DRIVE_REMOTE;
}

void refuseAllButFilesAt(const std::wstring& path) {
    if (path.starts_with(kDevice)) {
        const bool pipe = foldCase(narrow(path.substr(kDevice.size()))).starts_with("pipe\\");
        throw std::runtime_error(pipe ? "is a pipe, not a file"
                                      : "is a device or a socket, not a file");
    }
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        throw std::runtime_error("is a folder, not a file");
}

}  // namespace

Descriptor::~Descriptor() {
    if (!*this) return;
    // A failure may be on its way to being reported.
    const DWORD error = GetLastError();
    CloseHandle(handleOf(*this));
    SetLastError(error);
}

File::~File() {
    if (!descriptor_) return;
    // Windows takes its time over the locks of a file that has closed.
    for (const Range range : {kWriter, kHeldAlone, kHeldShared, kTurn}) unlock(descriptor_, range);
}

File File::toRead(const std::filesystem::path& path) {
    const std::wstring whole = longPath(path);
    refuseAllButFilesAt(whole);
    Descriptor file = openPath(whole, GENERIC_READ);
    if (!file) failTo("read");
    return {std::move(file), false};
}

std::uint64_t File::serial() const {
    return serialOf(descriptor_);
}

std::uint64_t File::size() const {
    LARGE_INTEGER size{};
    if (GetFileSizeEx(handleOf(descriptor_), &size) == 0) failTo("read");
    return size.QuadPart;
}

std::size_t File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        OVERLAPPED place = placeAt(offset + filled);
        const auto wanted = static_cast<DWORD>(std::min(bytes.size() - filled, kMostBytesInCall));
        DWORD count = 0;
        if (ReadFile(handleOf(descriptor_), &bytes[filled], wanted, &count, &place) == 0 &&
            GetLastError() != ERROR_HANDLE_EOF)
            failTo("read");
        if (count == 0) break;
        filled += count;
    }
    return filled;
}

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
        OVERLAPPED place = placeAt(offset);
        const auto wanted = static_cast<DWORD>(std::min(bytes.size(), kMostBytesInCall));
        DWORD count = 0;
        if (WriteFile(handleOf(descriptor_), bytes.data(), wanted, &count, &place) == 0)
            failTo("write");
        bytes = bytes.subspan(count);
        offset += count;
    }
}

void File::truncate(std::uint64_t size) const {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(size);
    if (SetFileInformationByHandle(handleOf(descriptor_), FileEndOfFileInfo, &end, sizeof end) == 0)
        failTo("write");
}

void File::sync() const {
    if (FlushFileBuffers(handleOf(descriptor_)) == 0) failTo("write");
}

bool File::hold(bool alone) const {
    if (!alone) return lock(descriptor_, kHeldShared, kShared | kAtOnce);
    // Only a heldByWriter() can be in the way of the second, and only for a moment.
    return lock(descriptor_, kHeldAlone, kAlone | kAtOnce) && lock(descriptor_, kWriter, kAlone);
}

bool File::heldByWriter() const {
    return !couldLock(descriptor_, kWriter, kShared);
}

bool File::lockedByAnother() const {
    try {
        return !couldLock(descriptor_, kHeldAlone, kAlone);
    } catch (const Refusal&) {
        return false;  // A file system without locks has none to find.
    }
}

bool File::takeTurn() const {
    // A lock on the whole file may last for hours, so it is never waited for. No other kind covers
    // the byte that has this thread's number.
    const Range own{kTurn.start + 1 + GetCurrentThreadId(), 1};
    const bool lasting = !couldLock(descriptor_, own, kAlone);
    if (lasting && !couldLock(descriptor_, own, kShared)) return false;
    return lock(descriptor_, kTurn, writable_ && !lasting ? kAlone : kShared);
}

void File::endTurn() const {
    unlock(descriptor_, kTurn);
}

Folder::Folder(const std::filesystem::path& file, bool toWrite) : path_(longPath(file)) {
    if (path_.starts_with(kDevice)) refuseAllButFilesAt(path_);
    path_.erase(path_.rfind(L'\\') + 1);
    if (!openToAsk(path_)) failTo(toWrite ? "write" : "read");
    if (!file.has_filename()) throw std::runtime_error("is a folder, not a file");
}

File Folder::open(const std::string& name, bool toWrite) const {
    const std::wstring path = path_ + widen(name);
    if (path.size() - path_.size() > kLongestName)
        failTo(toWrite ? "write" : "read", ERROR_FILENAME_EXCED_RANGE);
    refuseAllButFilesAt(path);
    for (const bool writable : {true, false}) {
        if (Descriptor file = openPath(path, GENERIC_READ | (writable ? GENERIC_WRITE : 0)))
            return {std::move(file), writable};
        if (GetLastError() == ERROR_FILE_NOT_FOUND) return {};
        if (toWrite) failTo("write");
    }
    failTo("read");
}

File Folder::create(const std::string& name, const File& model) const {
    return {createAt(path_ + widen(name), 0, model.descriptor_), true};
}

File Folder::createDraft(std::string& name, const File& model) const {
    Descriptor draft = createHiddenIn(path_, name, model.descriptor_);
    // Some servers refuse writes to a file that is to be deleted.
    if (isLocal(path_)) setDoomed(draft, true);
    return {std::move(draft), true};
}

void Folder::publish(const File& draft, std::string& draftName, const std::string& name,
                     File& old) const {
    draft.sync();
    if (!setDoomed(draft.descriptor_, false) && isLocal(path_)) failTo("write");
    replace(draft.descriptor_, path_ + widen(name), old);
    draftName.clear();
    // Where a folder cannot be synced, this makes the new name last.
    FlushFileBuffers(handleOf(draft.descriptor_));
    sync();
}

bool Folder::names(const std::string& name, const File& file) const {
    if (!file) return false;
    const Descriptor named = openToAsk(path_ + widen(name));
    return named && serialOf(named) == file.serial();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
std::size_t Folder::longestName(const std::string& start) const {
    // Windows counts the units of UTF-16.
    return kLongestName + start.size() - widen(start).size();
}

std::vector<std::string> Folder::list() const {
    std::vector<std::string> found;
    WIN32_FIND_DATAW entry{};
    const HANDLE first = FindFirstFileW((path_ + L'*').c_str(), &entry);
    if (first == INVALID_HANDLE_VALUE) return found;
    const std::unique_ptr<void, decltype(&FindClose)> listing(first, FindClose);
    do {
        found.push_back(narrow(entry.cFileName));
    } while (FindNextFileW(first, &entry) != 0);
    return found;
}

void Folder::rename(const std::string& from, const std::string& to) const {
    const Descriptor file = openToMove(path_ + widen(from));
    if (!file) failTo("write");
    File none;
    replace(file, path_ + widen(to), none);
}

bool Folder::remove(const std::string& name) const {
    const Descriptor file = openToMove(path_ + widen(name));
    if (!file) return false;
    DWORD flags = kEvenIfOpen;
    if (SetFileInformationByHandle(handleOf(file), kDispositionEx, &flags, sizeof flags) != 0)
        return true;
    // On FAT and network drives a deleted file keeps its name until all have closed it.
    const bool moved = renameBy(FileRenameInfo, FALSE, file, path_ + widen(hiddenName()));
    return setDoomed(file, true) || moved;
}

void Folder::sync() const {
    const Descriptor folder =
        openPath(path_, FILE_APPEND_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (folder) FlushFileBuffers(handleOf(folder));
}

std::string utf8Of(const std::filesystem::path& path) {
    return narrow(path.native());
}

std::filesystem::path pathOf(std::string_view utf8) {
    return widen(utf8);
}

void refuseAllButFiles(const std::filesystem::path& path) {
    refuseAllButFilesAt(longPath(path));
}

std::filesystem::path followLinks(std::filesystem::path file) {
    file = fullPath(file);
    const std::wstring whole = longPath(file);
    if (whole.starts_with(kDevice)) return file;
    const DWORD attributes = GetFileAttributesW(whole.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
        return file;
    const Descriptor opened = openToAsk(whole);
    if (!opened) return file;
    const std::wstring target = textFrom([&](wchar_t* text, DWORD room) {
        return GetFinalPathNameByHandleW(handleOf(opened), text, room, 0);
    });
    return target.empty() ? file : std::filesystem::path(target);
}

bool mayLeadTo(const std::filesystem::path& path, const File& file) {
    const Descriptor named = openToAsk(longPath(path));
    return named && serialOf(named) == file.serial() &&
           statusOf(named).dwVolumeSerialNumber == statusOf(file.descriptor_).dwVolumeSerialNumber;
}

// Windows has no fork().
int usableCores() {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    if (::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &all) == 0) return 1;
    return std::max(std::popcount(allowed), 1);
}

void watchForks(void (* /*before*/)(), void (* /*inParent*/)(), void (* /*inChild*/)()) {}

}  // namespace scree::os
