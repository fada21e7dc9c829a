// tinyobjloader parses OBJ and MTL, and earcut triangulates concave faces. tinyobjloader reports no
// faults and takes any word for 0, so each vertex and face is checked against the line it came
// from.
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
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <mapbox/earcut.hpp>

#include "input/input_error.hpp"
#include "input/text_faults.hpp"
#include "stage/models/reading.hpp"

// earcut has no limit on its work, and a face that crosses itself can keep it busy for hours. All
// its inner loops make one of these two tests, so ours take their place, and count.
namespace mapbox::detail {
namespace {

thread_local std::int64_t testsLeft = 0;
struct TooManyTests : std::exception {};

/// Positive if `b` lies anticlockwise of `a`.
double turnBetween(double ax, double ay, double bx, double by) {
    return ax * by - ay * bx;
}

}  // namespace

template <>
double Earcut<std::uint32_t>::area(const Node* p, const Node* q, const Node* r) const {
    if (--testsLeft < 0) throw TooManyTests();
    return turnBetween(r->x - q->x, r->y - q->y, q->x - p->x, q->y - p->y);
}

template <>
bool Earcut<std::uint32_t>::pointInTriangle(double ax, double ay, double bx, double by, double cx,
                                            double cy, double px, double py) const {
    if (--testsLeft < 0) throw TooManyTests();
    return turnBetween(cx - px, cy - py, ax - px, ay - py) >= 0 &&
           turnBetween(ax - px, ay - py, bx - px, by - py) >= 0 &&
           turnBetween(bx - px, by - py, cx - px, cy - py) >= 0;
}

}  // namespace mapbox::detail

namespace scree::stage {
namespace {

constexpr std::size_t kMaxLibraries = 1000;
constexpr std::size_t kMaxLibraryBytes = std::size_t{64} << 20;
constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;
constexpr std::uint32_t kUnused = std::numeric_limits<std::uint32_t>::max();

bool isBlank(char c) {
    return c == ' ' || c == '\t';
}

bool isLineEnd(char c) {
    return c == '\n' || c == '\r';
}

std::string_view trimmed(std::string_view text) {
    const auto isPadding = [](unsigned char c) { return c <= ' '; };
    while (!text.empty() && isPadding(text.front())) text.remove_prefix(1);
    while (!text.empty() && isPadding(text.back())) text.remove_suffix(1);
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

/// The words between a statement's keyword and its comment. Windows writes NaN as 1.#QNAN, which
/// must not pass for 1 and a comment.
std::string_view argumentsOf(std::string_view statement) {
    takeWord(statement);
    const std::string_view before = statement.substr(0, statement.find('#'));
    return trimmed(before.ends_with('.') ? statement : before);
}

/// Parses the statements of one material. `diffuse` is the text of its `Kd`, if it has one.
Color readMaterial(std::string_view statements, std::string_view diffuse) {
    std::istringstream stream{std::string(statements)};
    std::map<std::string, int> names;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&names, &materials, &stream, nullptr, nullptr);
    const tinyobj::material_t& material = materials.at(0);
    // Rounding to float hides the error of tinyobjloader's last digit, which could tip a channel.
    const auto channel = [&](int i) { return toChannel(static_cast<float>(material.diffuse[i])); };
    Color color{channel(0), channel(1), channel(2)};
    // One value is a grey, which tinyobjloader takes for red.
    if (std::ranges::none_of(diffuse, isBlank)) color.g = color.b = color.r;
    // Beside a texture, exporters write any grey from black to white.
    const bool grey = color.r == color.g && color.g == color.b;
    if (diffuse.empty() || (grey && !material.diffuse_texname.empty())) color = kNeutralColor;
    // Some write `Tr 1` or `d 0` for opaque, and nobody exports what cannot be seen.
    if (material.dissolve > 0 && material.dissolve < 1) {
        color.a = std::min<std::uint8_t>(toChannel(material.dissolve), 254);
    }
    return color;
}

/// It is the stream that tinyobjloader reads, one statement at a time, and so knows which line each
/// of the library's callbacks is about.
class ObjReader : private std::streambuf {
public:
    ObjReader(const std::filesystem::path& file, std::string_view text)
        : file_(file), where_(Location::wholeFile(file.string())), unread_(text) {
        tinyobj::callback_t on;
        on.vertex_color_cb = [](void* self, double x, double y, double z, double r, double g,
                                double b, bool colored) {
            static_cast<ObjReader*>(self)->addVertex({x, y, z}, {r, g, b}, colored);
        };
        on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjReader*>(self)->addFace({corners, corners + count});
        };
        on.usemtl_cb = [](void* self, const char* name, int /*id*/) {
            auto& reader = *static_cast<ObjReader*>(self);
            reader.color_ = &reader.material(trimmed(name));
        };
        std::istream stream(this);
        // Otherwise the stream would swallow what underflow() throws.
        stream.exceptions(std::ios::badbit);
        tinyobj::LoadObjWithCallback(stream, on, this);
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
        mapbox::detail::testsLeft = 200'000'000;
        std::span<const std::uint32_t> rest = corners_;
        for (const Face& face : faces_) {
            where_.line = face.line;
            const auto corners = rest.first(face.corners);
            rest = rest.subspan(face.corners);
            const std::uint32_t highest = *std::max_element(corners.begin(), corners.end());
            if (highest >= vertices_.size()) failIndex(std::to_string(highest + 1));
            const std::span<const std::uint32_t> order = triangulate(corners);
            for (std::size_t i = 0; i < order.size(); i += 3) {
                const std::array triangle{corners[order[i]], corners[order[i + 1]],
                                          corners[order[i + 2]]};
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

    /// Hands over the next statement. It differs from the file only for the two forms that
    /// tinyobjloader would silently misread: continued lines, and a vertex with decimal commas.
    int_type underflow() override {
        if (unread_.empty()) return traits_type::eof();
        const bool endsInNewline = isLineEnd(unread_.back());
        where_.line = ++lines_;
        statement_ = takeLine(unread_);
        for (; statement_.ends_with('\\') && statement_[0] != '#'; ++lines_) {
            statement_.back() = ' ';
            statement_ += takeLine(unread_);
        }
        if (statement_.size() > kMaxLineBytes) failLimit(kMaxLineBytes, "bytes in the line");
        mayBeCut_ = unread_.empty() && !endsInNewline;

        std::string_view rest = statement_;
        const std::string_view keyword = takeWord(rest);
        if (keyword == "v") std::ranges::replace(statement_, ',', '.');
        // tinyobjloader passes over a face with no corners.
        if (keyword == "f" && rest.empty()) addFace({});
        // tinyobjloader would take the backslashes of a path for escapes, so it opens no files.
        // One name with spaces looks the same as several names.
        if (keyword == "mtllib" && !readLibrary(trimmed(rest))) {
            while (!rest.empty()) readLibrary(takeWord(rest));
        }
        // It knows a keyword only by the blank after it.
        statement_ += " \n";
        setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
        return traits_type::to_int_type(statement_[0]);
    }

    /// Refuses a word that is not wholly a number of this type.
    template <class Number>
    Number checkNumber(std::string_view word, std::string_view expected) const {
        const char* const end = word.data() + word.size();
        Number value = 0;
        const auto [stop, error] = std::from_chars(word.data() + word.starts_with('+'), end, value);
        if (error == std::errc::result_out_of_range)
            fail(where_, inQuotes(word) + " is out of range");
        if (error != std::errc() || stop != end)
            fail(where_, fmt::format("{} is not {}", inQuotes(word), expected));
        return value;
    }

    void addVertex(occlusion::Vec3 vertex, std::array<double, 3> color, bool colored) {
        std::string_view words = argumentsOf(statement_);
        std::size_t count = 0;
        for (; !words.empty() && count < 6; ++count) {
            const auto written = checkNumber<double>(takeWord(words), "a number");
            // tinyobjloader has read `nan` or `inf` as 0. This has it refused below.
            if (count < 3 && !std::isfinite(written)) vertex.x = written;
        }
        if (count < 3)
            fail(where_, fmt::format("a vertex needs 3 coordinates, and this has {}", count));
        if (vertices_.size() == kMaxModelVertices) failLimit(kMaxModelVertices, "vertices");
        vertices_.push_back(vertex);
        if (const std::string_view fault = faultOf(vertex); !fault.empty())
            fail(where_, fmt::format("vertex {} {}", vertices_.size(), fault));
        if (!colored || count < 6) return;
        // Scanners write colours from 0 to 255. Rounding may leave others a little over 1.
        const double full = std::ranges::max(color) > 1.5 ? 255 : 1;
        vertexColors_.resize(vertices_.size(), kNoColor);
        vertexColors_.back() = {toChannel(color[0] / full), toChannel(color[1] / full),
                                toChannel(color[2] / full)};
    }

    void addFace(std::span<const tinyobj::index_t> corners) {
        std::string_view words = argumentsOf(statement_);
        std::uint32_t count = 0;
        for (; !words.empty() && count < corners.size(); ++count) {
            const std::string_view word = takeWord(words);
            const std::string_view digits = word.substr(0, word.find('/'));
            const std::int64_t given = corners[count].vertex_index;
            const std::int64_t index = given + (given < 0 ? std::ssize(vertices_) : -1);
            // tinyobjloader wraps an index that does not fit an int.
            if (checkNumber<std::int64_t>(digits, "a vertex index") != given || index < 0)
                failIndex(digits);
            corners_.push_back(static_cast<std::uint32_t>(index));
            if (count >= 2 && ++triangles_ > kMaxModelTriangles)
                failLimit(kMaxModelTriangles, "triangles");
        }
        if (count >= 3) {
            faces_.push_back({count, where_.line, color_});
            return;
        }
        if (mayBeCut_) fail(where_, "the file is truncated in the middle of a face");
        // Some exporters write a loose edge as a face with two corners.
        if (count < 2) fail(where_, fmt::format("a face needs 3 corners, and this has {}", count));
        corners_.resize(corners_.size() - count);
    }

    /// Returns three places in `face` for each triangle. They last until the next call.
    std::span<const std::uint32_t> triangulate(std::span<const std::uint32_t> face) {
        const auto at = [&](std::size_t i) {
            const occlusion::Vec3& point = vertices_[face[i % face.size()]];
            const occlusion::Vec3& origin = vertices_[face[0]];
            return glm::dvec3(point.x - origin.x, point.y - origin.y, point.z - origin.z);
        };
        // The face is seen along the axis from which it looks largest.
        glm::dvec3 normal(0);
        for (std::size_t i = 2; i < face.size(); ++i) normal += glm::cross(at(i - 1), at(i));
        int axis = std::abs(normal.y) > std::abs(normal.x) ? 1 : 0;
        if (std::abs(normal.z) > std::abs(normal[axis])) axis = 2;
        outline_[0].clear();
        bool convex = true;
        for (std::size_t i = 0; i < face.size(); ++i) {
            outline_[0].push_back({at(i)[(axis + 1) % 3], at(i)[(axis + 2) % 3]});
            const double turn = glm::cross(at(i + 1) - at(i), at(i + 2) - at(i + 1))[axis];
            if (turn * normal[axis] <= 0) convex = false;
        }
        order_.clear();
        // Each face brings an allowance, so that any number of ordinary ones fit.
        mapbox::detail::testsLeft += 64 * std::ssize(face);
        try {
            if (!convex) order_ = mapbox::earcut(outline_);
        } catch (const mapbox::detail::TooManyTests&) {
            fail(where_, "the concave faces have too many corners; triangulate them");
        }
        // A convex face becomes a fan. So does a twisted quad, of which earcut would drop a half.
        if (order_.size() > (face.size() == 4 ? 3U : 0U)) return order_;
        order_.clear();
        for (std::uint32_t i = 2; i < face.size(); ++i) order_.insert(order_.end(), {0, i - 1, i});
        return order_;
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
        std::string_view diffuse;
        for (std::string_view rest = text; !rest.empty();) {
            const char* const end = rest.data();
            std::string_view line = takeLine(rest);
            const std::string_view arguments = argumentsOf(line);
            const std::string_view keyword = takeWord(line);
            if (keyword == "Kd") diffuse = arguments;
            if (keyword != "newmtl") continue;
            if (color != nullptr) *color = readMaterial({start, end}, diffuse);
            color = &material(trimmed(line));
            // Libraries are searched in the order in which they are named.
            if (settled_.contains(color)) color = nullptr;
            defined.insert(color);
            start = rest.data();
            diffuse = {};
            if (++definitions_ > kMaxModelMaterials) failLimit(kMaxModelMaterials, "materials");
        }
        if (color != nullptr) *color = readMaterial({start, text.data() + text.size()}, diffuse);
        settled_.merge(defined);
        return true;
    }

    Color paint(const std::array<std::uint32_t, 3>& triangle, Color material) const {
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
    std::string_view unread_;
    std::string statement_;
    int lines_ = 0;
    bool mayBeCut_ = false;    ///< Whether the statement ends the file without a line end.
    Location unreadableName_;  ///< Of the first library that is missing and not named in UTF-8.
    std::vector<occlusion::Vec3> vertices_;
    std::vector<Color> vertexColors_;  ///< Ends at the last vertex that has one.
    std::vector<std::uint32_t> corners_;
    std::vector<Face> faces_;
    std::size_t triangles_ = 0;
    std::array<std::vector<std::array<double, 2>>, 1> outline_;
    std::vector<std::uint32_t> order_;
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
    return ObjReader(file, statementsOf(bytes, file)).build();
}

}  // namespace scree::stage
