#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <system_error>
#include <vector>

namespace scree::sandbox {

/// Notices files that change, vanish or appear. It polls, which works on any file system, and with
/// editors that save by renaming.
class FileWatch {
public:
    void add(const std::filesystem::path& file) {
        const Stamp now = stampOf(file);
        files_.try_emplace(file, Entry{now, now});
    }

    /// Stops watching all but these, and adds those that are new.
    void watchOnly(const std::vector<std::filesystem::path>& files) {
        std::map<std::filesystem::path, Entry> old = std::move(files_);
        files_.clear();
        for (const std::filesystem::path& file : files) {
            files_.insert(old.extract(file));
            add(file);
        }
    }

    /// The files that changed and have then stayed the same for one poll, so are not half written.
    std::vector<std::filesystem::path> poll() {
        std::vector<std::filesystem::path> changed;
        for (auto& [file, entry] : files_) {
            const Stamp now = stampOf(file);
            if (now == entry.seen && now != entry.reported) {
                entry.reported = now;
                changed.push_back(file);
            }
            entry.seen = now;
        }
        return changed;
    }

private:
    struct Stamp {
        std::filesystem::file_time_type time;
        std::uintmax_t size = 0;
        bool operator==(const Stamp&) const = default;
    };
    struct Entry {
        Stamp reported;
        Stamp seen;
    };

    static Stamp stampOf(const std::filesystem::path& file) {
        std::error_code missing;  // A missing file gets a distinct stamp.
        return {last_write_time(file, missing), file_size(file, missing)};
    }

    std::map<std::filesystem::path, Entry> files_;
};

}  // namespace scree::sandbox
