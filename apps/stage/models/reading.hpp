// What the readers of both formats share: limits, checks and colours (docs/models.md).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <system_error>

#include "input/file_system.hpp"
#include "input/text_faults.hpp"
#include "stage/models/model.hpp"

namespace scree::stage {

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

}  // namespace scree::stage
