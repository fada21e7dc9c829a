// Godot's files, which in an exported game lie in a pack.
#pragma once

#include <set>

#include "common.hpp"

namespace scree::gd {

/// Resolves a "uid://" path.
std::string plainPath(const std::string& path);
/// The system's name for a file that Scree must open itself.
std::string pathOnDisk(const std::string& path);

/// While it lives, Scree reads files through Godot, and its warnings go to Godot's log.
class GodotFiles {
public:
    GodotFiles();
    GodotFiles(const GodotFiles&) = delete;
    GodotFiles& operator=(const GodotFiles&) = delete;
    ~GodotFiles();

    std::set<std::string> read;  ///< The files that it has found.

private:
    Variant bytes_;
    std::string error_;
};

}  // namespace scree::gd
