#include "streaming/store/vfs.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace scree::store {

struct Vfs::Callbacks {
    struct Handle : sqlite3_file {
        Vfs* vfs;
        SqliteFile* file;
    };

    /// Nothing may be thrown through SQLite, so the message waits for takeFailure().
    template <class Work>
    static int attempt(sqlite3_vfs* vfs, const Work& work) noexcept try {
        try {
            work();
            return SQLITE_OK;
        } catch (const std::runtime_error& error) {
            std::string& failure = static_cast<Vfs*>(vfs)->failure_;
            if (failure.empty()) failure = error.what();
            return SQLITE_IOERR;
        }
    } catch (...) {
        return SQLITE_IOERR_NOMEM;
    }

    template <class Work>
    static int with(sqlite3_file* opened, const Work& work) {
        const Handle& handle = *static_cast<Handle*>(opened);
        return attempt(handle.vfs, [&] { work(*handle.file); });
    }

    static int read(sqlite3_file* opened, void* buffer, int count, sqlite3_int64 offset) {
        std::span rest(static_cast<std::byte*>(buffer), count);
        const int code =
            with(opened, [&](SqliteFile& file) { rest = rest.subspan(file.read(offset, rest)); });
        std::ranges::fill(rest, std::byte{0});
        return code == SQLITE_OK && !rest.empty() ? SQLITE_IOERR_SHORT_READ : code;
    }

    static int write(sqlite3_file* opened, const void* buffer, int count, sqlite3_int64 offset) {
        const std::span bytes(static_cast<const std::byte*>(buffer), count);
        return with(opened, [&](SqliteFile& file) { file.write(offset, bytes); });
    }

    static int truncate(sqlite3_file* opened, sqlite3_int64 size) {
        return with(opened, [&](SqliteFile& file) { file.truncate(size); });
    }

    static int sync(sqlite3_file* opened, int /*flags*/) {
        return with(opened, [](SqliteFile& file) { file.sync(); });
    }

    static int measure(sqlite3_file* opened, sqlite3_int64* size) {
        return with(opened,
                    [&](SqliteFile& file) { *size = static_cast<sqlite3_int64>(file.size()); });
    }

    static int open(sqlite3_vfs* base, const char* name, sqlite3_file* opened, int flags,
                    int* granted) {
        // The sector's size and its safety are what SQLite's own file system assumes.
        static constexpr sqlite3_io_methods kMethods{
            .iVersion = 1,
            .xClose = [](sqlite3_file*) { return SQLITE_OK; },
            .xRead = read,
            .xWrite = write,
            .xTruncate = truncate,
            .xSync = sync,
            .xFileSize = measure,
            .xLock = [](sqlite3_file*, int) { return SQLITE_OK; },
            .xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; },
            .xCheckReservedLock =
                [](sqlite3_file*, int* reserved) {
                    *reserved = 0;
                    return SQLITE_OK;
                },
            .xFileControl = [](sqlite3_file*, int, void*) { return SQLITE_NOTFOUND; },
            .xSectorSize = [](sqlite3_file*) { return 4096; },
            .xDeviceCharacteristics =
                [](sqlite3_file*) { return SQLITE_IOCAP_POWERSAFE_OVERWRITE; }};
        auto* vfs = static_cast<Vfs*>(base);
        if (name == nullptr) return vfs->system_->xOpen(vfs->system_, name, opened, flags, granted);
        SqliteFile* file = vfs->find(name);
        new (opened) Handle{{file != nullptr ? &kMethods : nullptr}, vfs, file};
        if (granted != nullptr) *granted = flags;
        return file != nullptr ? SQLITE_OK : SQLITE_CANTOPEN;
    }

    static int remove(sqlite3_vfs* vfs, const char* name, int /*sync*/) {
        SqliteFile* file = static_cast<Vfs*>(vfs)->find(name);
        return file != nullptr ? attempt(vfs, [&] { file->remove(); }) : SQLITE_OK;
    }

    static int exists(sqlite3_vfs* vfs, const char* name, int /*flags*/, int* answer) {
        SqliteFile* file = static_cast<Vfs*>(vfs)->find(name);
        return attempt(vfs, [&] { *answer = file != nullptr && file->size() > 0 ? 1 : 0; });
    }

    static int resolve(sqlite3_vfs* /*vfs*/, const char* name, int room, char* resolved) {
        sqlite3_snprintf(room, resolved, "%s", name);
        return SQLITE_OK;
    }
};

Vfs::Vfs(Files files)
    : sqlite3_vfs{},
      files_(files),
      system_(sqlite3_vfs_find(nullptr)),
      name_(fmt::format("scree-{}", fmt::ptr(this))) {
    if (system_ == nullptr) throw std::runtime_error("SQLite could not start");
    // The clock and the random numbers stay the system's.
    static_cast<sqlite3_vfs&>(*this) = *system_;
    szOsFile = std::max<int>(szOsFile, sizeof(Callbacks::Handle));
    zName = name_.c_str();
    xOpen = Callbacks::open;
    xDelete = Callbacks::remove;
    xAccess = Callbacks::exists;
    xFullPathname = Callbacks::resolve;
    sqlite3_vfs_register(this, 0);
}

Vfs::~Vfs() {
    sqlite3_vfs_unregister(this);
}

SqliteFile* Vfs::find(std::string_view name) const {
    if (!name.starts_with(kDatabaseName)) return nullptr;
    name.remove_prefix(std::string_view(kDatabaseName).size());
    if (name == "-journal") return files_.journal;
    if (name == "-wal") return files_.log;
    return name.empty() ? files_.database : nullptr;
}

}  // namespace scree::store
