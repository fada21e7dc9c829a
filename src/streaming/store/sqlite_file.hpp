// Files as SQLite sees them. It reaches the disk only through these, and never by a name.
#pragma once

#include <map>

#include "base/os.hpp"

namespace scree::store {

/// A file that does not exist reads as empty. Calls throw std::runtime_error.
class SqliteFile {
public:
    virtual ~SqliteFile() = default;

    virtual std::uint64_t size() = 0;
    /// Returns how many bytes it could read.
    virtual std::size_t read(std::uint64_t offset, std::span<std::byte> bytes) = 0;
    virtual void write(std::uint64_t offset, std::span<const std::byte> bytes) = 0;
    virtual void truncate(std::uint64_t size) = 0;
    virtual void sync() = 0;
    virtual void remove() { truncate(0); }
};

/// Passes each call on to a file, which must outlive it.
class PlainFile : public SqliteFile {
public:
    explicit PlainFile(const os::File& file) : file_(file) {}

    std::uint64_t size() override { return file_ ? file_.size() : 0; }
    std::size_t read(std::uint64_t offset, std::span<std::byte> bytes) override {
        return file_ ? file_.read(offset, bytes) : 0;
    }
    void write(std::uint64_t offset, std::span<const std::byte> bytes) override {
        file_.write(offset, bytes);
    }
    void truncate(std::uint64_t size) override {
        if (file_) file_.truncate(size);
    }
    void sync() override {
        if (file_) file_.sync();
    }

private:
    const os::File& file_;
};

/// Reads a file, which must outlive it, but keeps all changes in memory. Writes that overlap must
/// start at the same offset, as those of pages do.
class TrialFile final : public SqliteFile {
public:
    explicit TrialFile(const os::File& file) : file_(file), size_(file.size()) {}

    std::uint64_t size() override { return size_; }
    std::size_t read(std::uint64_t offset, std::span<std::byte> bytes) override;
    void write(std::uint64_t offset, std::span<const std::byte> bytes) override;
    void truncate(std::uint64_t size) override { size_ = size; }
    void sync() override {}

private:
    const os::File& file_;
    std::uint64_t size_;
    std::map<std::uint64_t, std::vector<std::byte>> writes_;  ///< By offset.
};

/// Copies the part of `source` that overlaps `target`. Each begins at its offset in one file.
void copyOverlap(std::uint64_t sourceOffset, std::span<const std::byte> source,
                 std::uint64_t targetOffset, std::span<std::byte> target);

}  // namespace scree::store
