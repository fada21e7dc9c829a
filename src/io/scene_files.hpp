#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include <scree/files.hpp>

#include "input/values.hpp"

namespace scree {

/// Like readFile(), but through the game's reader if there is one.
Result<std::string> readThrough(const FileReader& reader, const std::filesystem::path& file,
                                std::size_t maxBytes);

/// Finds the files that a scene names, and lists them for LoadOptions::filesRead.
struct SceneFiles {
    std::filesystem::path locate(const Value& name, std::string_view what) const {
        std::filesystem::path file = asFile(name, folder, what);
        if (read != nullptr) read->push_back(file);
        return file;
    }

    std::filesystem::path folder;
    std::vector<std::filesystem::path>* read = nullptr;
    FileReader reader;
};

}  // namespace scree
