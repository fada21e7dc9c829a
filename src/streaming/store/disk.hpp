// All the system calls of a store. A failure throws std::runtime_error, without the file's name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace scree::store {

/// An open file or folder, or none.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number);
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    int number() const { return number_; }

private:
    int number_ = -1;
};

/// A regular file, or none. Its locks keep out other Files, in this process too, and programs that
/// use SQLite. They end with it.
class File {
public:
    File() = default;
    File(File&& other) noexcept = default;
    File& operator=(File&& other) noexcept;
    ~File();

    explicit operator bool() const { return static_cast<bool>(descriptor_); }
    bool writable() const { return writable_; }
    /// It survives a rename, and no other file in the folder has it.
    std::uint64_t serial() const;

    std::uint64_t size() const;
    /// Returns how many bytes there were.
    std::size_t read(std::uint64_t offset, std::span<std::byte> bytes) const;
    void write(std::uint64_t offset, std::span<const std::byte> bytes) const;
    void truncate(std::uint64_t size) const;
    void sync() const;

    /// Takes the lock that lasts: alone, or with others. Returns false if that is not to be had.
    bool hold(bool alone) const;
    /// Whether a File holds it alone, as opposed to a program that knows nothing of turns.
    bool heldByWriter() const;
    /// Waits for the lock that is brief. Files that are not writable share it. Returns false if a
    /// program that knows nothing of turns is writing.
    bool takeTurn() const;
    void endTurn() const;
    /// Closes it in a child of fork(), which shares its locks with the parent, and leaves those be.
    void abandon() { descriptor_ = {}; }

private:
    friend class Folder;
    friend bool mayLeadTo(const std::filesystem::path& path, const File& file);
    File(Descriptor descriptor, bool writable)
        : descriptor_(std::move(descriptor)), writable_(writable) {}

    Descriptor descriptor_;
    bool writable_ = false;
};

/// Files are reached through their open folder, so that no path is too long and the working folder
/// may change.
class Folder {
public:
    /// Opens the folder of a path, whose last part must not be a link.
    Folder(const std::filesystem::path& file, bool toWrite);

    /// Returns none if there is none. Without `toWrite` it is writable only if that is allowed.
    File open(const std::string& name, bool toWrite) const;
    /// Returns none if the name is taken. It gets the owner and permissions of any `model`.
    File create(const std::string& name, const File& model) const;
    /// Makes a file for publish(), as create() does. Where the system allows, it has no name, and
    /// so vanishes if the process ends. Otherwise `name` receives a hidden one.
    File createDraft(std::string& name, const File& model) const;
    /// Puts a draft in place of `name`, in one step.
    void publish(const File& draft, std::string& draftName, const std::string& name) const;

    /// Whether a name leads to a file.
    bool names(const std::string& name, const File& file) const;
    /// In bytes.
    std::size_t longestName() const;
    std::vector<std::string> list() const;
    void rename(const std::string& from, const std::string& to) const;
    /// Returns whether it could.
    bool remove(const std::string& name) const;
    /// Makes its names last. Some file systems cannot, and that is no error.
    void sync() const;

private:
    Descriptor descriptor_;
};

/// The path that a chain of symbolic links ends at, whether or not a file is there.
std::filesystem::path followLinks(std::filesystem::path file);

/// Whether a path leads to a file, or is too long for the system to tell.
bool mayLeadTo(const std::filesystem::path& path, const File& file);

}  // namespace scree::store
