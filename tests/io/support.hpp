// What the tests of the readers share.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <scree/files.hpp>

namespace scree {

template <class T>
T valueOf(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

template <class Outcome>
std::string errorOf(const Outcome& outcome) {
    return outcome ? "(no error)" : outcome.error().message;
}

/// Input, and the start and one more part of the error that it must give.
struct Refusal {
    std::string input;
    std::string start;
    std::string part;

    void expect(const std::string& error) const {
        SCOPED_TRACE(input.substr(0, 200));
        EXPECT_THAT(error, testing::StartsWith(start));
        EXPECT_THAT(error, testing::HasSubstr(part));
        EXPECT_THAT(error, testing::Not(testing::HasSubstr("\n")));
    }
};

/// The world's cells as the first letters of their materials, with '.' for empty.
inline std::vector<std::string> sketch(const World& world) {
    const Rect bounds = world.def().bounds.value();
    std::vector<MaterialId> cells(static_cast<std::size_t>(bounds.width) * bounds.height);
    EXPECT_TRUE(world.readMaterials(bounds, cells));
    std::vector<std::string> rows(bounds.height);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        rows[i / bounds.width] += cells[i] == kEmpty ? '.' : world.materialName(cells[i])[0];
    }
    return rows;
}

/// Runs each test in an empty working folder of its own, so that errors show short paths.
class InScratchFolder : public testing::Test {
protected:
    void SetUp() override {
        std::random_device dice;
        do {
            folder_ =
                std::filesystem::temp_directory_path() / ("scree-test-" + std::to_string(dice()));
        } while (!std::filesystem::create_directory(folder_));
        std::filesystem::current_path(folder_);
    }

    void TearDown() override {
        std::filesystem::current_path(previous_);
        std::filesystem::remove_all(folder_);
    }

    static std::filesystem::path write(const std::filesystem::path& file, std::string_view bytes) {
        if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

    static Result<World> loadScene(std::string_view text) {
        return loadWorld(write("a.toml", text));
    }

    /// The scene must open.
    static std::vector<std::string> warningsOf(std::string_view text) {
        std::vector<std::string> heard;
        const auto hear = [&](const std::string& warning) { heard.push_back(warning); };
        valueOf(loadWorld(write("a.toml", text), {.onWarning = hear}));
        return heard;
    }

private:
    std::filesystem::path previous_ = std::filesystem::current_path();
    std::filesystem::path folder_;
};

}  // namespace scree
