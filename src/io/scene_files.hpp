#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "input/values.hpp"

namespace scree {

/// Finds the files that a scene names, and lists them for LoadOptions::filesRead.
struct SceneFiles {
    std::filesystem::path locate(const Value& name, std::string_view what) const {
        std::filesystem::path file = asFile(name, folder, what);
        if (read != nullptr) read->push_back(file);
        return file;
    }

    std::filesystem::path folder;
    std::vector<std::filesystem::path>* read = nullptr;
};

}  // namespace scree
