#pragma once

#include <stdexcept>

#include "base/os.hpp"

namespace scree::store {

inline constexpr const char* kInUse = "is in use by another program or stream";

/// A file, and where it was found.
struct Site {
    /// Opens the file, if there is one. Throws std::runtime_error.
    Site(const std::filesystem::path& path, bool toWrite)
        : target(os::followLinks(path)),
          folder(target, toWrite),
          name(os::utf8Of(target.filename())),
          file(folder.open(name, toWrite)) {
        std::error_code noWorkingFolder;
        absolute = std::filesystem::absolute(path, noWorkingFolder);
    }

    /// What was written to a file that has lost its name would never be read again.
    void requireInPlace() const {
        if (!folder.names(name, file) || !os::mayLeadTo(absolute, file))
            throw std::runtime_error("the file has been moved, replaced or deleted");
    }

    std::filesystem::path target;    ///< With links followed.
    std::filesystem::path absolute;  ///< With links as they were given.
    os::Folder folder;
    std::string name;
    os::File file;
};

}  // namespace scree::store
