// A folder of model files for each test, and what to ask of a model.
#pragma once

#include <unistd.h>

#include <array>
#include <cmath>
#include <fstream>
#include <set>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "scene3d/models/model.hpp"

namespace scree::scene3d {

namespace fs = std::filesystem;
using Points = std::vector<std::array<double, 3>>;

inline constexpr Color kNeutral{200, 194, 184};

/// The corners of every triangle in turn, to a thousandth.
inline Points cornersOf(const Model& model) {
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
    Points points;
    for (const std::uint32_t index : model.indices) {
        const auto [x, y, z] = model.vertices.at(index);
        points.push_back({rounded(x), rounded(y), rounded(z)});
    }
    return points;
}

inline const Points kTriangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

class ModelFiles : public testing::Test {
protected:
    ModelFiles() { fs::create_directories(folder / "Data"); }
    ~ModelFiles() override { fs::remove_all(folder); }

    fs::path write(const std::string& name, const std::string& bytes) const {
        std::ofstream(folder / name, std::ios::binary) << bytes;
        return folder / name;
    }

    static Model open(const fs::path& file) {
        Result<Model> model = loadModel(file);
        if (!model) throw std::runtime_error(model.error().message);
        EXPECT_EQ(model->indices.size(), 3 * model->colors.size());
        EXPECT_EQ(std::set(model->indices.begin(), model->indices.end()).size(),
                  model->vertices.size());
        return *std::move(model);
    }

    static void expectRefused(const fs::path& file, const std::string& cause) {
        const Result<Model> model = loadModel(file);
        const std::string message = model ? "it opened" : model.error().message;
        EXPECT_TRUE(message.starts_with(file.string()) &&
                    message.find(cause) != std::string::npos &&
                    message.find('\n') == std::string::npos)
            << "expected: " << cause << "\nbut: " << message;
    }

    const fs::path folder = fs::temp_directory_path() / fmt::format("scree-models-{}", ::getpid());
};

}  // namespace scree::scene3d
