#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

#include <scree/files.hpp>

namespace scree::sandbox {

inline constexpr std::size_t kAmpleBytes = std::size_t{192} << 20;

template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

inline void must(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

inline World emptyWorld(std::optional<Rect> bounds = Rect{0, 0, 200, 120}) {
    return must(World::create({.bounds = bounds}, builtinMaterials(), {.threads = 1}));
}

inline MaterialId idOf(const World& world, std::string_view name) {
    return must(world.findMaterial(name));
}

inline std::uint64_t countOf(const World& world, std::string_view name) {
    return world.counts()[idOf(world, name)];
}

/// A folder that is removed afterwards.
class Scratch {
public:
    Scratch() {
        std::string pattern = std::filesystem::temp_directory_path() / "scree-sandbox-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
        root_ = pattern;
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        remove_all(root_, ignored);
    }

    std::filesystem::path operator/(const std::string& name) const { return root_ / name; }

    /// Dates each write a second later, as the file system's clock may be too coarse to tell.
    std::string write(const std::string& name, const std::string& text) {
        std::ofstream(root_ / name) << text;
        last_write_time(root_ / name, time_ += std::chrono::seconds(1));
        return root_ / name;
    }

    std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(root_ / name).rdbuf();
        return text.str();
    }

private:
    std::filesystem::path root_;
    std::filesystem::file_time_type time_ = std::filesystem::file_time_type::clock::now();
};

}  // namespace scree::sandbox
