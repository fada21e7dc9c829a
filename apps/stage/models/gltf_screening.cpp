#include "stage/models/gltf_screening.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

#include <fmt/format.h>

#include "stage/models/reading.hpp"

namespace scree::stage {
namespace {

constexpr std::size_t kMaxDepth = 200;
constexpr std::size_t kMaxObjects = 2'000'000;
constexpr std::size_t kMaxValues = 20'000'000;
constexpr std::string_view kBlanks = " \t\r\n";

constexpr std::array<std::string_view, 10> kNeededSections{
    "accessors", "asset",  "bufferViews", "extensionsRequired", "materials", "meshes", "nodes",
    "scene",     "scenes", "skins"};
constexpr std::array<std::string_view, 4> kTransformKeys{"matrix", "rotation", "scale",
                                                         "translation"};

bool isAmong(std::string_view key, const auto& keys) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

/// Follows only brackets and strings. Other faults of syntax are left to the parser.
class Screen {
public:
    Screen(std::string& json, const Location& where) : json_(json), where_(where) {}

    void run() {
        at_ = json_.find_first_not_of(kBlanks);
        if (at_ == std::string::npos || json_[at_] != '{') {
            refuseWideText(json_, where_);
            fail(where_, "is not glTF: it begins with neither JSON nor a GLB header");
        }
        // Some exporters pad with zeros.
        requireUtf8(std::string_view(json_).substr(0, json_.find_last_not_of('\0') + 1), where_);
        do {
            step();
        } while (++at_ < json_.size() && depth_ > 0);
        if (depth_ > 0) fail(where_, "is truncated: its JSON is not closed");
        if (copied_ > 0) json_ = std::move(longer_.append(json_, copied_));
    }

private:
    void step() {
        const char c = json_[at_];
        if (c == '"') return passString();
        if (c >= '0' && c <= '9') return passNumber();
        if (c == '}' || c == ']') --depth_;
        if (c == '{' || c == '[') count(depth_, kMaxDepth, "levels of nesting");
        if (c == '{' || c == '[' || c == ',') count(values_, kMaxValues, "JSON values");
        if (c == '{') count(objects_, kMaxObjects, "JSON objects");
        if (c == '{' && depth_ == 3) {
            count(items_, section_ == "materials" ? kMaxModelMaterials : kMaxObjects, section_);
        }
        // JavaScript writes NaN as null, for which tinygltf silently drops the transform.
        const bool isNull = c == 'n' && depth_ == 4 && isAmong(key_, kTransformKeys);
        if (section_ == "nodes" && (isNull || c == 'N' || c == 'I')) {
            fail(where_,
                 fmt::format("node {}: its {} is NaN or infinite", items_ - 1, inQuotes(key_)));
        }
    }

    void passString() {
        const std::size_t start = at_ + 1;
        for (++at_; at_ < json_.size() && json_[at_] != '"'; ++at_) {
            if (json_[at_] == '\\') ++at_;
        }
        const std::size_t next = json_.find_first_not_of(kBlanks, at_ + 1);
        if (next == std::string::npos || json_[next] != ':') return;

        const std::string_view key = std::string_view(json_).substr(start, at_ - start);
        if (depth_ == 3) key_ = key;
        if (depth_ == 1) {
            section_ = key;
            items_ = 0;
        }
        if (depth_ == 1 && key == "buffers") {
            constexpr std::string_view kSameLength = "extras\" ";
            std::copy(kSameLength.begin(), kSameLength.end(), &json_[start]);
        } else if (depth_ == 1 ? !isAmong(key, kNeededSections) : key == "extras") {
            std::fill_n(&json_[start], key.size(), '_');
        }
    }

    /// glTF lets an integer be written as 1.0 or 1e3, which tinygltf takes for no value at all.
    void passNumber() {
        double value = 0;
        const std::size_t start = at_;
        const auto [stop, error] = std::from_chars(&json_[at_], json_.data() + json_.size(), value);
        const std::string_view written(&json_[start], stop - &json_[start]);
        at_ += written.size() - 1;
        if (error != std::errc() || written.find_first_of(".eE") == std::string_view::npos) return;
        if (value != std::floor(value) || value > UINT32_MAX) return;
        const std::string whole = fmt::format("{:<{}.0f}", value, written.size());
        if (whole.size() == written.size()) {
            std::ranges::copy(whole, &json_[start]);
        } else {
            longer_.append(json_, copied_, start - copied_).append(whole);
            copied_ = at_ + 1;
        }
    }

    void count(std::size_t& counter, std::size_t limit, std::string_view things) const {
        if (++counter > limit)
            fail(where_, fmt::format("has more {} than the limit of {}", things, limit));
    }

    std::string& json_;
    const Location& where_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::size_t objects_ = 0;
    std::size_t values_ = 0;
    std::string_view section_;  ///< The latest key of the root.
    std::size_t items_ = 0;     ///< Objects in that section's list.
    std::string_view key_;      ///< The latest key of one of them.
    std::string longer_;        ///< The text up to `copied_`, where numbers have had to grow.
    std::size_t copied_ = 0;
};

}  // namespace

void screenGltf(std::string& json, const Location& where) {
    Screen(json, where).run();
}

}  // namespace scree::stage
