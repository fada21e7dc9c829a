#include "fuzz/support.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "input/file_system.hpp"

namespace scree::fuzz {

namespace fs = std::filesystem;

void expect(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("a promise is broken: " + std::string(promise));
}

std::vector<fs::path> filesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(SCREE_ROOT / folder, missing)) {
        if (entry.is_regular_file()) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

std::string contentsOf(const fs::path& file) {
    return *readFile(SCREE_ROOT / file, SIZE_MAX);
}

Inputs contentsIn(std::initializer_list<std::string_view> folders) {
    Inputs inputs;
    for (const std::string_view folder : folders) {
        for (const fs::path& file : filesIn(folder)) inputs.push_back(contentsOf(file));
    }
    return inputs;
}

Scratch::Scratch() {
    std::string pattern = fs::temp_directory_path() / "scree-fuzz-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view bytes) const {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
}

}  // namespace scree::fuzz
