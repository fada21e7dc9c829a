// The store that comes with Scree: one SQLite file (docs/streaming.md).
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <scree/streaming.hpp>

#include "input/file_system.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace scree {

/// The errors of open() name the file. Others give only the cause.
class SqliteStore final : public Store {
public:
    /// Holds the file until it is destroyed: alone, or if `readOnly` with other readers.
    static Result<std::unique_ptr<SqliteStore>> open(const std::filesystem::path& file,
                                                     bool readOnly);

    Result<std::vector<std::byte>> read(std::uint64_t key) override;
    Status write(std::span<const Record> records) override;
    Status commit() override;

    /// Of all committed records, in order.
    Result<std::vector<std::uint64_t>> keys();
    /// SQLite's own check of its pages.
    Status checkIntegrity();

private:
    struct Closer {
        void operator()(sqlite3* database) const;
        void operator()(sqlite3_stmt* statement) const;
    };
    using Statement = std::unique_ptr<sqlite3_stmt, Closer>;

    // These throw std::runtime_error.
    void check(int code) const;
    void execute(const std::string& sql);
    Statement prepare(const char* sql);
    /// Returns whether it has a row.
    bool step(const Statement& statement);
    std::int64_t number(const char* sql);
    void connect(const std::filesystem::path& file);
    void dropStaged();
    void requireInPlace() const;

    /// Returns what `work` throws as an Error, after undoing any write that it began.
    template <class Work>
    std::invoke_result_t<Work> guarded(const Work& work);

    bool readOnly_ = false;
    std::unique_ptr<FileLock> lock_;
    std::unique_ptr<sqlite3, Closer> database_;
    Statement findStaged_;
    Statement findCommitted_;
    Statement findKey_;
};

}  // namespace scree
