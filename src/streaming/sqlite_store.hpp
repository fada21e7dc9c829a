// The store that comes with Scree: one SQLite file (docs/streaming.md).
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "streaming/file_store.hpp"

namespace scree {

/// The errors of open() name the file. Others give only the cause.
class SqliteStore final : public FileStore {
public:
    /// Holds the file until it is destroyed: alone, or if `readOnly` with other readers. A file
    /// that it makes lasts only if something is committed.
    static Result<std::unique_ptr<SqliteStore>> open(const std::filesystem::path& file,
                                                     bool readOnly);
    ~SqliteStore() override;

    Result<std::vector<std::byte>> read(std::uint64_t key) override;
    Status write(std::span<const Record> records) override;
    Status commit() override;
    Result<std::vector<std::uint64_t>> keys() override;
    Status checkIntegrity() override;
    void abandon() override;

private:
    struct Connection;

    SqliteStore() = default;

    /// Returns what `work` throws as an Error, after undoing any write that it began.
    template <class Work>
    std::invoke_result_t<Work, Connection&> guarded(const Work& work);

    std::unique_ptr<Connection> connection_;
};

}  // namespace scree
