#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "input/file_system.hpp"

namespace scree {

/// Finds the files that a scene names, and lists them for LoadOptions::filesRead.
struct SceneFiles {
    std::filesystem::path locate(std::string_view written) const {
        std::filesystem::path file = locateFile(folder, written);
        if (read != nullptr) read->push_back(file);
        return file;
    }

    std::filesystem::path folder;
    std::vector<std::filesystem::path>* read = nullptr;
};

}  // namespace scree
