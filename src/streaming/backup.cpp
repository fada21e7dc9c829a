#include "streaming/backup.hpp"

#include <fmt/format.h>

#include "base/os.hpp"
#include "streaming/records.hpp"
#include "streaming/store/schema.hpp"
#include "streaming/store/store_files.hpp"

namespace scree {
namespace {

/// Returns what `work` does, and puts the name of `file` before what it throws.
template <class Work>
auto concerning(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const StreamError&) {
        throw;
    } catch (const std::runtime_error& error) {
        throw StreamError(fmt::format("{}: {}", os::utf8Of(file), error.what()));
    }
}

/// A file that takes the place of another once it is whole, and is otherwise removed.
class Draft {
public:
    Draft(const std::filesystem::path& path, const store::Site& original) : site_(path, true) {
        if (site_.file && os::mayLeadTo(original.absolute, site_.file) &&
            site_.file.serial() == original.file.serial())
            throw std::runtime_error("it is the store itself, so give the backup another name");
        if (site_.file && !site_.file.hold(true)) throw std::runtime_error(store::kInUse);
        file_ = site_.folder.createDraft(name_, site_.file ? site_.file : original.file);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (!name_.empty()) site_.folder.remove(name_);
    }

    const os::File& file() const { return file_; }
    void publish() { site_.folder.publish(file_, name_, site_.name, site_.file); }

private:
    store::Site site_;
    std::string name_;
    os::File file_;
};

/// Does not wait for the disk.
void copyPages(store::Database& from, const os::File& to) {
    store::PlainFile pages(to);
    store::Database copy({&pages});
    copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    if (sqlite3_backup* backup = sqlite3_backup_init(copy.get(), "main", from.get(), "main")) {
        sqlite3_backup_step(backup, -1);
        sqlite3_backup_finish(backup);
    }
    copy.check(sqlite3_errcode(copy.get()));
}

std::unique_ptr<Draft> draftBackup(const std::filesystem::path& file,
                                   const std::filesystem::path& backup) {
    const store::InSqlite inSqlite;
    store::StoreFiles files(file, store::Use::Copy);
    store::Database database(files.forSqlite());
    store::identify(database, false);
    if (database.number("SELECT EXISTS (SELECT 1 FROM known)") == 0)
        throw std::runtime_error("the store holds no world");
    return concerning(backup, [&] {
        auto draft = std::make_unique<Draft>(backup, files.site());
        copyPages(database, draft->file());
        return draft;
    });
}

}  // namespace

Status backUpSqliteStore(const std::filesystem::path& file, const std::filesystem::path& backup) {
    try {
        const auto draft = concerning(file, [&] { return draftBackup(file, backup); });
        // The store's turn has ended, so its writer need not wait while the copy reaches the disk.
        concerning(backup, [&] { draft->publish(); });
        return {};
    } catch (const StreamError& fault) {
        return Error{fault.what()};
    }
}

}  // namespace scree
