// tinyobjloader reads only the materials. It takes `nan` and any other word for 0, joins no
// continued lines and gives no line for a bad index, so vertices and faces are read here.
#include "stage/models/obj.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include "input/input_error.hpp"
#include "input/text_faults.hpp"
#include "stage/models/polygon.hpp"
#include "stage/models/reading.hpp"

namespace scree::stage {
namespace {

constexpr std::size_t kMaxLibraries = 1000;
constexpr std::size_t kMaxLibraryBytes = std::size_t{64} << 20;
constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();

bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

std::string_view takeWord(std::string_view& text) {
    const auto* const start = std::find_if_not(text.begin(), text.end(), isBlank);
    const auto* const end = std::find_if(start, text.end(), isBlank);
    text = {end, text.end()};
    return {start, end};
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = {text.begin(), std::ranges::find_if(text, isLineEnd)};
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    return trimmed(line);
}

/// Only keywords and numbers are interpreted, and names are compared byte by byte. So the text may
/// be in any encoding that extends ASCII.
std::string_view statementsOf(std::string_view bytes, const std::filesystem::path& file) {
    refuseWideText(bytes, Location::wholeFile(file.string()));
    return bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

/// Not for names, which may hold a '#'. Windows writes NaN as 1.#QNAN, which must not pass for 1.
std::string_view withoutComment(std::string_view text) {
    const std::size_t mark = text.find('#');
    return mark != std::string_view::npos && text.substr(0, mark).ends_with('.')
               ? text
               : text.substr(0, mark);
}

Color colorOf(const tinyobj::material_t& material) {
    Color color{toChannel(material.diffuse[0]), toChannel(material.diffuse[1]),
                toChannel(material.diffuse[2])};
    // Beside a texture, exporters write any grey from black to white.
    const bool grey = color.r == color.g && color.g == color.b;
    if (material.diffuse[0] < 0 || (grey && !material.diffuse_texname.empty())) {
        color = kNeutralColor;
    }
    // Some write `Tr 1` or `d 0` for opaque, and nobody exports what cannot be seen.
    if (material.dissolve > 0 && material.dissolve < 1) {
        color.a = std::min<std::uint8_t>(toChannel(material.dissolve), 254);
    }
    return color;
}

class ObjReader {
public:
    explicit ObjReader(const std::filesystem::path& file)
        : file_(file), where_(Location::wholeFile(file.string())) {}

    void read(std::string_view text) {
        std::string joined;
        for (int line = 1; !text.empty(); ++line) {
            where_.line = line;
            const bool endsInNewline = isLineEnd(text.back());
            std::string_view statement = takeLine(text);
            if (statement.starts_with('#')) continue;
            if (statement.ends_with('\\')) {
                joined = statement;
                for (; joined.ends_with('\\'); ++line) {
                    joined.back() = ' ';
                    joined += takeLine(text);
                }
                statement = joined;
            }
            readStatement(statement, text.empty() && !endsInNewline);
        }
    }

    /// Faces wait until now, since their vertices and materials may come after them.
    Model build() {
        Model model{.files = libraryFiles_};
        if (unreadableName_.line != 0 && libraryFiles_.empty()) {
            model.warnings.push_back(
                messageAt(unreadableName_,
                          fmt::format("warning: its materials are not found: {}", kNotUtf8)));
        }
        std::vector<std::uint32_t> renumbered(vertices_.size(), kUnused);
        PolygonCutter cutter;
        std::span<const std::uint32_t> rest = corners_;
        for (const Face& face : faces_) {
            where_.line = face.line;
            const auto corners = rest.first(face.corners);
            rest = rest.subspan(face.corners);
            const std::uint32_t highest = *std::max_element(corners.begin(), corners.end());
            if (highest >= vertices_.size()) failIndex(std::to_string(highest + 1));
            const auto triangles = cutter.cut(vertices_, corners);
            if (triangles.empty())
                fail(where_, "the concave faces have too many corners; triangulate them");
            for (const PolygonCutter::Triangle& triangle : triangles) {
                for (const std::uint32_t index : triangle) {
                    if (renumbered[index] == kUnused) {
                        renumbered[index] = static_cast<std::uint32_t>(model.vertices.size());
                        model.vertices.push_back(vertices_[index]);
                    }
                    model.indices.push_back(renumbered[index]);
                }
                model.colors.push_back(paint(triangle, *face.color));
            }
        }
        return model;
    }

private:
    struct Face {
        std::uint32_t corners = 0;
        int line = 0;
        const Color* color = nullptr;
    };

    void readStatement(std::string_view statement, bool mayBeCut) {
        const std::string_view keyword = takeWord(statement);
        if (keyword == "v") readVertex(withoutComment(statement));
        if (keyword == "f") readFace(withoutComment(statement), mayBeCut);
        if (keyword == "usemtl") color_ = &material(trimmed(statement));
        // One name with spaces looks the same as several names.
        if (keyword == "mtllib" && !readLibrary(trimmed(statement))) {
            while (!statement.empty()) readLibrary(takeWord(statement));
        }
    }

    double number(std::string_view word) const {
        std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
        std::string dotted;
        // Exporters that follow the locale write a decimal comma.
        if (const std::size_t comma = digits.find(','); comma != std::string_view::npos) {
            dotted = digits;
            dotted[comma] = '.';
            digits = dotted;
        }
        double value = 0;
        const char* const end = digits.data() + digits.size();
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `end` bounds it.
        const auto [stop, error] = std::from_chars(digits.data(), end, value);
        if (error == std::errc::result_out_of_range)
            fail(where_, inQuotes(word) + " is out of range");
        if (error != std::errc() || stop != end) fail(where_, inQuotes(word) + " is not a number");
        return value;
    }

    void readVertex(std::string_view text) {
        std::array<double, 6> values{};
        std::size_t count = 0;
        for (auto word = takeWord(text); !word.empty() && count < 6; word = takeWord(text)) {
            values[count++] = number(word);
        }
        if (count < 3)
            fail(where_, fmt::format("a vertex needs 3 coordinates, and this has {}", count));
        if (vertices_.size() == kMaxModelVertices) failLimit(kMaxModelVertices, "vertices");
        vertices_.push_back({values[0], values[1], values[2]});
        if (const std::string_view fault = faultOf(vertices_.back()); !fault.empty()) {
            fail(where_, fmt::format("vertex {} {}", vertices_.size(), fault));
        }
        if (count < 6) return;
        // Scanners write colours from 0 to 255. Rounding may leave others a little over 1.
        const double full = std::max({values[3], values[4], values[5]}) > 1.5 ? 255 : 1;
        vertexColors_.resize(vertices_.size(), kNoColor);
        vertexColors_.back() = {toChannel(values[3] / full), toChannel(values[4] / full),
                                toChannel(values[5] / full)};
    }

    std::uint32_t vertexIndex(std::string_view word) const {
        const std::string_view digits = word.substr(0, word.find('/'));
        const char* const start = digits.data() + (digits.starts_with('+') ? 1 : 0);
        const char* const end = digits.data() + digits.size();
        std::int64_t index = 0;
        const auto [stop, error] = std::from_chars(start, end, index);
        if (error == std::errc::invalid_argument || stop != end) {
            fail(where_, inQuotes(word) + " is not a vertex index");
        }
        index += index < 0 ? std::ssize(vertices_) : -1;
        if (index < 0 || index >= std::int64_t{kMaxModelVertices}) failIndex(digits);
        return static_cast<std::uint32_t>(index);
    }

    void readFace(std::string_view text, bool mayBeCut) {
        std::uint32_t count = 0;
        for (auto word = takeWord(text); !word.empty(); word = takeWord(text)) {
            corners_.push_back(vertexIndex(word));
            if (++count >= 3 && ++triangles_ > kMaxModelTriangles) {
                failLimit(kMaxModelTriangles, "triangles");
            }
        }
        if (count >= 3) {
            faces_.push_back({count, where_.line, color_});
            return;
        }
        if (mayBeCut) fail(where_, "the file is truncated in the middle of a face");
        // Some exporters write a loose edge as a face with two corners.
        if (count < 2) fail(where_, fmt::format("a face needs 3 corners, and this has {}", count));
        corners_.resize(corners_.size() - count);
    }

    Color& material(std::string_view name) {
        Color& color = materials_.try_emplace(std::string(name), kNeutralColor).first->second;
        if (materials_.size() > kMaxModelMaterials) failLimit(kMaxModelMaterials, "materials");
        return color;
    }

    /// Whether the file could be read. One that cannot costs only its colours.
    bool readLibrary(std::string_view name) {
        if (name.starts_with('"')) name.remove_prefix(1);
        if (name.ends_with('"')) name.remove_suffix(1);
        if (libraries_.size() == kMaxLibraries || !libraries_.emplace(name).second) return false;
        const std::filesystem::path library = findCompanion(file_, name);
        const Result<std::string> bytes = readFile(library, libraryBytesLeft_);
        // The file may well be there, under the same name in UTF-8.
        if (!bytes && !isUtf8(name) && unreadableName_.line == 0) unreadableName_ = where_;
        if (!bytes) return false;
        libraryFiles_.push_back(library);
        libraryBytesLeft_ -= bytes->size();

        // One at a time, since tinyobjloader keeps kilobytes for each material.
        const std::string_view text = statementsOf(*bytes, library);
        Color* color = nullptr;
        std::set<Color*> defined;
        const char* start = text.data();
        for (std::string_view rest = text; !rest.empty();) {
            const char* const end = rest.data();
            std::string_view line = takeLine(rest);
            if (takeWord(line) != "newmtl") continue;
            if (color != nullptr) *color = readMaterial({start, end});
            color = &material(trimmed(line));
            // Libraries are searched in the order in which they are named.
            if (settled_.contains(color)) color = nullptr;
            defined.insert(color);
            start = rest.data();
            if (++definitions_ > kMaxModelMaterials) failLimit(kMaxModelMaterials, "materials");
        }
        if (color != nullptr) *color = readMaterial({start, text.data() + text.size()});
        settled_.merge(defined);
        return true;
    }

    static Color readMaterial(std::string_view statements) {
        // The first Kd tells a material without one from a black one.
        std::string text = "newmtl m\nKd -1 -1 -1\n";
        while (!statements.empty()) {
            const std::string_view line = takeLine(statements);
            std::string_view rest = withoutComment(line);
            const std::string_view red = takeWord(rest) == "Kd" ? takeWord(rest) : "";
            // One value is a grey, which tinyobjloader takes for red.
            const bool grey = !red.empty() && trimmed(rest).empty();
            text += grey ? fmt::format("Kd {0} {0} {0}\n", red) : fmt::format("{}\n", line);
        }
        std::istringstream stream(text);
        std::map<std::string, int> names;
        std::vector<tinyobj::material_t> materials;
        std::string warnings;
        tinyobj::LoadMtl(&names, &materials, &stream, &warnings, &warnings);
        return colorOf(materials.at(0));
    }

    Color paint(const PolygonCutter::Triangle& triangle, Color material) const {
        std::array<int, 3> sum{};
        for (const std::uint32_t index : triangle) {
            if (index >= vertexColors_.size() || vertexColors_[index] == kNoColor) return material;
            const Color color = vertexColors_[index];
            sum = {sum[0] + color.r, sum[1] + color.g, sum[2] + color.b};
        }
        const auto mean = [&](int i) { return static_cast<std::uint8_t>(sum[i] / 3); };
        return {mean(0), mean(1), mean(2), material.a};
    }

    [[noreturn]] void failIndex(std::string_view index) const {
        fail(where_, fmt::format("index {} is out of range: there are {} vertices, counted from 1",
                                 inQuotes(index), vertices_.size()));
    }

    [[noreturn]] void failLimit(std::size_t limit, std::string_view things) const {
        fail(where_, fmt::format("there are more {} than the limit of {}", things, limit));
    }

    static constexpr Color kNoColor{0, 0, 0, 0};

    const std::filesystem::path& file_;
    Location where_;
    Location unreadableName_;  ///< Of the first library that is missing and not named in UTF-8.
    std::vector<occlusion::Vec3> vertices_;
    std::vector<Color> vertexColors_;  ///< Ends at the last vertex that has one.
    std::vector<std::uint32_t> corners_;
    std::vector<Face> faces_;
    std::size_t triangles_ = 0;
    std::map<std::string, Color> materials_;
    const Color* color_ = &kNeutralColor;
    std::set<std::string> libraries_;
    std::vector<std::filesystem::path> libraryFiles_;
    std::set<Color*> settled_;  ///< The materials that those define.
    std::size_t libraryBytesLeft_ = kMaxLibraryBytes;
    std::size_t definitions_ = 0;
};

}  // namespace

Model readObj(const std::filesystem::path& file, std::string_view bytes) {
    ObjReader reader(file);
    reader.read(statementsOf(bytes, file));
    return reader.build();
}

}  // namespace scree::stage
