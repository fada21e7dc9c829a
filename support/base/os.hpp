// All the library's system calls, which os_posix.cpp and os_windows.cpp make. Names are UTF-8. A
// failure throws std::runtime_error, without the file's name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace scree::os {

/// A call that the system has refused, as in "cannot write: permission denied".
class Refusal : public std::runtime_error {
public:
    Refusal(std::string_view action, const std::string& cause)
        : std::runtime_error("cannot " + std::string(action) + ": " + foldCase(cause)) {}
};

/// An open file or folder, or none.
class Descriptor {
public:
    Descriptor() = default;
    /// Takes a descriptor or a handle. Both systems give -1 for none.
    explicit Descriptor(std::intptr_t value) : value_(value) {}
    Descriptor(Descriptor&& other) noexcept : value_(std::exchange(other.value_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(value_, other.value_);
        return *this;
    }
    ~Descriptor();

    explicit operator bool() const { return value_ != -1; }
    std::intptr_t value() const { return value_; }

private:
    std::intptr_t value_ = -1;
};

/// A regular file, or none. Its locks keep out other Files, in this process too, and programs that
/// use SQLite. They end with it.
class File {
public:
    File() = default;
    File(File&& other) noexcept = default;
    File& operator=(File&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        std::swap(writable_, other.writable_);
        return *this;
    }
    ~File();

    /// Follows links, and asks for no right but to read.
    static File toRead(const std::filesystem::path& path);

    explicit operator bool() const { return static_cast<bool>(descriptor_); }
    bool writable() const { return writable_; }
    /// The inode number or file id. It survives a rename, and no other file in the folder has it.
    std::uint64_t serial() const;

    std::uint64_t size() const;
    /// Returns how many bytes were read, which is fewer at the end of the file.
    std::size_t read(std::uint64_t offset, std::span<std::byte> bytes) const;
    void write(std::uint64_t offset, std::span<const std::byte> bytes) const;
    void truncate(std::uint64_t size) const;
    void sync() const;

    /// Takes the long-lived lock, exclusively if `alone`. Returns false if it cannot.
    bool hold(bool alone) const;
    /// Whether the exclusive lock belongs to a File, and not to another program that uses SQLite.
    bool heldByWriter() const;
    /// Whether another File or program has any lock on it.
    bool lockedByAnother() const;
    /// Waits for the brief lock, which it must not have already. Files that are not writable share
    /// it. Returns false if another program, which does not use that lock, is writing.
    bool takeTurn() const;
    void endTurn() const;
    /// Closes it in a child of fork() without unlocking, since the locks are the parent's too.
    void abandon() { descriptor_ = {}; }

private:
    friend class Folder;
    friend bool mayLeadTo(const std::filesystem::path& path, const File& file);
    File(Descriptor descriptor, bool writable)
        : descriptor_(std::move(descriptor)), writable_(writable) {}

    Descriptor descriptor_;
    bool writable_ = false;
};

/// Files are reached through their folder, so that no path is too long and the working folder may
/// change.
class Folder {
public:
    /// Opens the folder of a path, which followLinks() has given.
    Folder(const std::filesystem::path& file, bool toWrite);

    /// Returns an empty File if none exists. Without `toWrite`, it is writable if allowed.
    File open(const std::string& name, bool toWrite) const;
    /// Returns an empty File if the name is taken. Copies the owner and permissions of any `model`.
    File create(const std::string& name, const File& model) const;
    /// Like create(), but makes a draft for publish(), under a hidden name that `name` receives.
    /// Where the system allows, the draft vanishes if the process ends, and `name` may stay empty.
    File createDraft(std::string& name, const File& model) const;
    /// Puts a draft in place of `name`, in one step. `old` is any file of that name, which is
    /// closed first on a file system that cannot replace an open one.
    void publish(const File& draft, std::string& draftName, const std::string& name,
                 File& old) const;

    /// Returns whether `name` refers to `file`.
    bool names(const std::string& name, const File& file) const;
    /// Returns the most bytes in a name that consists of `start` and then ASCII.
    std::size_t longestName(const std::string& start) const;
    std::vector<std::string> list() const;
    void rename(const std::string& from, const std::string& to) const;
    /// Returns whether the file was removed.
    bool remove(const std::string& name) const;
    /// Makes the folder's entries durable. Some file systems cannot, and that is no error.
    void sync() const;

private:
#ifdef _WIN32
    /// Absolute, and ending in a backslash. Windows does not move a folder that has open files.
    std::wstring path_;
#else
    Descriptor descriptor_;
#endif
};

/// Convert between paths and UTF-8. On Windows, a path's own conversions may use a code page, and
/// throw on invalid Unicode; these substitute U+FFFD.
std::string utf8Of(const std::filesystem::path& path);
std::filesystem::path pathOf(std::string_view utf8);

/// Refuses a path that leads to a folder, a pipe or a device.
void refuseAllButFiles(const std::filesystem::path& path);

/// The path that a chain of symbolic links ends at. Only on Windows must a file be there.
std::filesystem::path followLinks(std::filesystem::path file);

/// Whether a path leads to a file, or is too long for the system to tell.
bool mayLeadTo(const std::filesystem::path& path, const File& file);

/// How many cores this process may run on. It is at least 1.
int usableCores();

/// Registers handlers with pthread_atfork(). It does nothing on a system without fork().
void watchForks(void (*before)(), void (*inParent)(), void (*inChild)());

}  // namespace scree::os
