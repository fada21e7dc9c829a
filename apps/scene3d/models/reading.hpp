// What the readers of both formats share: limits, checks and colours (docs/models.md).
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "input/file_system.hpp"
#include "input/text_faults.hpp"
#include "scene3d/models/model.hpp"

namespace scree::scene3d {

inline constexpr std::size_t kMaxModelBytes = std::size_t{1} << 30;
inline constexpr std::size_t kMaxModelTriangles = 20'000'000;
inline constexpr std::size_t kMaxModelVertices = 3 * kMaxModelTriangles;
inline constexpr std::size_t kMaxModelMaterials = 100'000;

/// For surfaces that have no colour of their own.
inline constexpr Color kNeutralColor{200, 194, 184};

inline constexpr std::string_view kLfsPointerCause =
    "is a Git LFS pointer, not the file itself; run 'git lfs pull'";

inline bool isLfsPointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs.");
}

/// UTF-16 has a zero among its first bytes, and would otherwise read as a file with nothing in it.
inline void refuseWideText(std::string_view bytes, const Location& file) {
    if (bytes.substr(0, 4).find('\0') != std::string_view::npos) fail({file.file, 1}, kNotUtf8);
}

/// What is wrong with a vertex, or nothing.
inline std::string_view faultOf(const occlusion::Vec3& vertex) {
    static_assert(occlusion::kMaxMagnitude == 1e9);
    for (const double value : {vertex.x, vertex.y, vertex.z}) {
        if (std::isnan(value)) return "has a coordinate that is NaN";
        if (std::isinf(value)) return "has an infinite coordinate";
        if (std::abs(value) > occlusion::kMaxMagnitude)
            return "has a coordinate past the limit of 1e9";
    }
    return {};
}

/// 0 to 1 as 0 to 255. NaN gives 0.
inline std::uint8_t toChannel(double value) {
    return value > 0 ? static_cast<std::uint8_t>(std::lround(std::min(value, 1.0) * 255)) : 0;
}

/// The file that a model names, or an empty path. Exporters often write a path on the artist's
/// machine, so the bare name is also tried beside the model.
inline std::filesystem::path findCompanion(const std::filesystem::path& model,
                                           std::string_view written) {
    constexpr std::size_t kLongestPath = 1024;
    if (written.size() > kLongestPath) return {};
    for (const auto name : {written, written.substr(written.find_last_of("/\\") + 1)}) {
        std::filesystem::path file = locateFile(model.parent_path(), name);
        std::error_code error;
        if (std::filesystem::is_regular_file(file, error)) return file;
    }
    return {};
}

/// Counts something against a model's limit.
struct Budget {
    std::size_t limit = 0;
    std::string_view things;
    std::size_t spent = 0;

    void spend(std::size_t amount, const Location& file, std::string_view place = {}) {
        if (amount > limit - spent)
            fail(file, fmt::format("{}{}there are more {} than the limit of {}", place,
                                   place.empty() ? "" : ": ", things, limit));
        spent += amount;
    }
};

/// Collects triangles, and only those vertices that they use.
class ModelBuilder {
public:
    void beginMesh(std::size_t vertices) {
        earlierVertices_ = model.vertices.size();
        if (numbers_.size() < vertices) numbers_.resize(vertices);
    }

    /// Calls `vertexAt` for each corner that is new to the mesh.
    void addTriangle(std::array<std::size_t, 3> corners, Color color, const auto& vertexAt) {
        for (const std::size_t corner : corners) {
            if (numbers_[corner] <= earlierVertices_) {
                model.vertices.push_back(vertexAt(corner));
                numbers_[corner] = static_cast<std::uint32_t>(model.vertices.size());
            }
            model.indices.push_back(numbers_[corner] - 1);
        }
        model.colors.push_back(color);
    }

    Model model;

private:
    std::vector<std::uint32_t> numbers_;  ///< Where each corner is in the model, counted from 1.
    std::size_t earlierVertices_ = 0;     ///< Numbers up to this are left over from other meshes.
};

// These take the content of `file`, and throw InputError.
Model readGltf(const std::filesystem::path& file, std::string_view bytes);
Model readObj(const std::filesystem::path& file, std::string bytes);

}  // namespace scree::scene3d
