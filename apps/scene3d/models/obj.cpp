// tinyobjloader parses OBJ and MTL, and earcut triangulates concave faces.
#include <charconv>
#include <map>
#include <optional>
#include <set>
#include <sstream>

#include <tiny_obj_loader.h>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <mapbox/earcut.hpp>

#include "scene3d/models/reading.hpp"

namespace scree::scene3d {
namespace {

constexpr std::size_t kMaxLibraries = 1000;
constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;
/// earcut's time can grow with the cube of the corners, if the face crosses itself.
constexpr std::size_t kMaxConcaveCorners = 4000;

/// Takes all that comes before the first of `ends`, after skipping any of them at the start.
std::string_view take(std::string_view& text, std::string_view ends) {
    const auto isEnd = [&](char c) { return c == ends[0] || c == ends[1]; };
    const auto start = std::ranges::find_if_not(text, isEnd);
    const auto end = std::find_if(start, text.end(), isEnd);
    text = {end, text.end()};
    return {start, end};
}

std::size_t byteOrderMarkIn(std::string_view bytes) {
    return bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

template <class Number>
bool isNumber(std::string_view word) {
    Number value = 0;
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + word.starts_with('+'), end, value);
    return error == std::errc() && stop == end && std::isfinite(value);
}

/// Returns why tinyobjloader would misread a line, or an empty string. It reports no faults itself,
/// and reads 0 for any word that it does not know.
std::string misreadingOf(std::string_view line) {
    if (line.size() > kMaxLineBytes) return "the line is longer than the limit of 16 MB";
    const std::string_view keyword = take(line, " \t");
    const bool vertex = keyword == "v";
    if (!vertex && keyword != "f") return {};
    int count = 0;
    for (std::string_view word; !(word = take(line, " \t")).empty() && word[0] != '#'; ++count) {
        if (word.ends_with('\\')) return "a line cannot be continued with \\; join it to the next";
        const std::string_view index = word.substr(0, word.find('/'));
        if (vertex ? isNumber<double>(word)
                   : isNumber<int>(index) && index.find_first_not_of("+-0") != std::string::npos)
            continue;
        if (!vertex) return inQuotes(index) + " is not a vertex index; they count from 1";
        if (word.find(',') == std::string::npos) return inQuotes(word) + " is not a finite number";
        return fmt::format("{} has a comma; {}", inQuotes(word), kDecimalPointHint);
    }
    // Some exporters write a loose edge as a face with two corners.
    if (count >= (vertex ? 3 : 2)) return {};
    return vertex ? "a vertex needs 3 coordinates" : "a face needs 3 corners";
}

Color colorOf(const tinyobj::material_t& material) {
    // Rounding to float hides the error of tinyobjloader's last digit, which could tip a channel.
    const auto channel = [&](int i) { return toChannel(static_cast<float>(material.diffuse[i])); };
    Color color{channel(0), channel(1), channel(2)};
    // Beside a texture, exporters write any grey from black to white.
    if (color.r == color.g && color.g == color.b && !material.diffuse_texname.empty())
        color = kNeutralColor;
    // Some write `Tr 1` or `d 0` for opaque, and nobody exports what cannot be seen.
    if (material.dissolve > 0 && material.dissolve < 1)
        color.a = std::min<std::uint8_t>(toChannel(material.dissolve), 254);
    return color;
}

/// Returns three places in `face` for each triangle, or nothing if the face has too many corners.
std::vector<std::uint32_t> triangulate(std::span<const glm::dvec3> face) {
    const auto at = [&](std::size_t i) { return face[i % face.size()] - face[0]; };
    // The face is seen along the axis from which it looks largest.
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < face.size(); ++i) normal += glm::cross(at(i - 1), at(i));
    int axis = std::abs(normal.y) > std::abs(normal.x) ? 1 : 0;
    if (std::abs(normal.z) > std::abs(normal[axis])) axis = 2;
    std::array<std::vector<std::array<double, 2>>, 1> outline;
    bool convex = true;
    for (std::size_t i = 0; face.size() > 3 && i < face.size(); ++i) {
        outline[0].push_back({at(i)[(axis + 1) % 3], at(i)[(axis + 2) % 3]});
        const double turn = glm::cross(at(i + 1) - at(i), at(i + 2) - at(i + 1))[axis];
        if (turn * normal[axis] <= 0) convex = false;
    }
    std::vector<std::uint32_t> order;
    if (!convex && face.size() > kMaxConcaveCorners) return order;
    if (!convex) order = mapbox::earcut(outline);
    // A convex face becomes a fan. So does a twisted quad, of which earcut would drop a half.
    if (order.size() > (face.size() == 4 ? 3U : 0U)) return order;
    order.clear();
    for (std::uint32_t i = 2; i < face.size(); ++i) order.insert(order.end(), {0, i - 1, i});
    return order;
}

/// Its position tells which line each of tinyobjloader's callbacks is about.
struct Source : std::streambuf {
    explicit Source(std::span<char> text) {
        setg(text.data(), text.data(), text.data() + text.size());
    }
    std::size_t position() const { return gptr() - eback(); }
};

class ObjReader : private tinyobj::MaterialReader {
public:
    ObjReader(const std::filesystem::path& file, std::span<char> text)
        : file_(file),
          where_(Location::wholeFile(file.string())),
          text_(text.data(), text.size()),
          source_(text) {}

    Model read() {
        for (std::string_view rest = text_; !rest.empty();) {
            const std::string fault = misreadingOf(take(rest, "\r\n"));
            if (!fault.empty()) fail(lineBefore(text_.size() - rest.size()), fault);
        }
        tinyobj::callback_t on;
        on.vertex_color_cb = [](void* self, double x, double y, double z, double r, double g,
                                double b, bool colored) {
            static_cast<ObjReader*>(self)->addVertex({x, y, z}, {r, g, b}, colored);
        };
        on.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjReader*>(self)->addFace({corners, corners + count});
        };
        on.usemtl_cb = [](void* self, const char* name, int /*id*/) {
            static_cast<ObjReader*>(self)->useMaterial(name);
        };
        std::istream stream(&source_);
        tinyobj::LoadObjWithCallback(stream, on, this, this);

        // Faces wait until now, since their vertices and materials may come after them.
        builder_.beginMesh(vertices_.size());
        std::span<const std::uint32_t> rest = corners_;
        for (const Face& face : faces_) {
            append(face, rest.first(face.corners));
            rest = rest.subspan(face.corners);
        }
        return std::move(builder_.model);
    }

private:
    struct Material {
        std::optional<Color> color;
        std::string usedAs;  ///< Its whole name in the first `usemtl`.
    };
    struct Face {
        std::size_t corners = 0;
        std::size_t end = 0;
        const Material* material = nullptr;
    };

    Location lineBefore(std::size_t end) const {
        Location line{where_.file, 1};
        for (std::size_t i = 0; i + 1 < end; ++i) {
            if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) ++line.line;
        }
        return line;
    }

    void addVertex(glm::dvec3 point, glm::dvec3 color, bool colored) {
        vertexCount_.spend(1, where_);
        vertices_.push_back(point);
        if (const std::string_view fault = faultOf({point.x, point.y, point.z}); !fault.empty())
            fail(lineBefore(source_.position()),
                 fmt::format("vertex {} {}", vertices_.size(), fault));
        // Scanners write colours from 0 to 255. Rounding may leave others a little over 1.
        if (std::max({color.x, color.y, color.z}) > 1.5) color /= 255;
        vertexColors_.push_back({toChannel(color.x), toChannel(color.y), toChannel(color.z),
                                 toChannel(colored ? 1 : 0)});
    }

    void addFace(std::span<const tinyobj::index_t> corners) {
        // tinyobjloader reads the '#' of a comment as index 0.
        corners = {corners.begin(), std::ranges::find(corners, 0, &tinyobj::index_t::vertex_index)};
        if (corners.size() < 3 && source_.position() == text_.size() && text_.back() > ' ')
            fail(lineBefore(source_.position()), "the file is truncated in the middle of a face");
        if (corners.size() < 3) return;
        triangles_.spend(corners.size() - 2, where_);
        for (const tinyobj::index_t& corner : corners) {
            // One that lies before the first vertex wraps round, and is refused as too high.
            const int index = corner.vertex_index;
            corners_.push_back(
                static_cast<std::uint32_t>(index + (index < 0 ? std::ssize(vertices_) : -1)));
        }
        faces_.push_back({corners.size(), source_.position(), material_});
    }

    /// tinyobjloader keeps only the first word of a name in a library.
    void useMaterial(std::string_view name) {
        std::string_view rest = name;
        material_ = &materials_[std::string(take(rest, " \t"))];
        Budget{kMaxModelMaterials, "materials"}.spend(materials_.size(), where_);
        if (material_->usedAs.empty()) material_->usedAs = name;
        if (material_->usedAs != name && !take(rest, " \t").empty())
            warn(
                "materials that begin with the same word share a colour; name them without spaces");
    }

    /// tinyobjloader calls this for each name after `mtllib`, until it returns true.
    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* /*materials*/,
                    std::map<std::string, int>* /*indices*/, std::string* /*warnings*/,
                    std::string* /*errors*/) override {
        // It cuts a path at spaces and drops its backslashes, so the line is first tried whole.
        if (std::exchange(libraryLineEnd_, source_.position()) != source_.position()) {
            std::string_view line = text_.substr(text_.rfind("mtllib", source_.position() - 7) + 7);
            line = take(line, "\r\n");
            line = line.substr(0, line.find_last_not_of(" \t\"") + 1);
            if (readLibrary(line.substr(std::min(line.find_first_not_of(" \t\""), line.size()))))
                return true;
        }
        readLibrary(name);
        return false;
    }

    /// Returns whether the file could be read. If not, the model only loses its colours.
    bool readLibrary(std::string_view name) {
        if (libraries_.size() == kMaxLibraries || !libraries_.emplace(name).second) return false;
        const std::filesystem::path library = findCompanion(file_, name);
        const Result<std::string> bytes = readFile(library, libraryBytesLeft_);
        // The file may well be there, under the same name in UTF-8.
        if (!bytes && !isUtf8(name)) warn(fmt::format("its materials are not found: {}", kNotUtf8));
        if (!bytes) return false;
        builder_.model.files.push_back(library);
        libraryBytesLeft_ -= bytes->size();
        refuseWideText(*bytes, Location::wholeFile(library.string()));
        // tinyobjloader keeps kilobytes for each material, so they are counted first.
        for (std::size_t at = 0; (at = bytes->find("newmtl", at)) != std::string::npos; ++at)
            definitions_.spend(1, where_);
        std::istringstream stream(bytes->substr(byteOrderMarkIn(*bytes)));
        std::map<std::string, int> indices;
        std::vector<tinyobj::material_t> materials;
        tinyobj::LoadMtl(&indices, &materials, &stream, nullptr, nullptr);
        for (const tinyobj::material_t& material : materials) {
            std::optional<Color>& color = materials_[material.name].color;
            if (!color && !material.name.empty()) color = colorOf(material);
        }
        return true;
    }

    /// Only the first warning is kept.
    void warn(std::string_view cause) {
        if (std::vector<std::string>& warnings = builder_.model.warnings; warnings.empty())
            warnings.push_back(
                messageAt(lineBefore(source_.position()), fmt::format("warning: {}", cause)));
    }

    void append(const Face& face, std::span<const std::uint32_t> corners) {
        outline_.clear();
        for (const std::uint32_t index : corners) {
            if (index >= vertices_.size())
                fail(lineBefore(face.end),
                     fmt::format("an index is out of range: there are {} vertices",
                                 vertices_.size()));
            outline_.push_back(vertices_[index]);
        }
        const std::vector<std::uint32_t> order = triangulate(outline_);
        if (order.empty())
            fail(lineBefore(face.end),
                 fmt::format("a concave face has more corners than the limit of {}; triangulate it",
                             kMaxConcaveCorners));
        for (std::size_t i = 0; i < order.size(); i += 3) {
            const std::array<std::size_t, 3> triangle{corners[order[i]], corners[order[i + 1]],
                                                      corners[order[i + 2]]};
            const auto mean = [&](std::uint8_t Color::*channel) {
                int sum = 0;
                for (const std::size_t index : triangle) sum += vertexColors_[index].*channel;
                return static_cast<std::uint8_t>(sum / 3);
            };
            Color color = face.material->color.value_or(kNeutralColor);
            if (mean(&Color::a) == 255)
                color = {mean(&Color::r), mean(&Color::g), mean(&Color::b), color.a};
            builder_.addTriangle(triangle, color, [&](std::size_t index) {
                return occlusion::Vec3{vertices_[index].x, vertices_[index].y, vertices_[index].z};
            });
        }
    }

    const std::filesystem::path& file_;
    Location where_;
    std::string_view text_;
    Source source_;
    std::vector<glm::dvec3> vertices_;
    std::vector<Color> vertexColors_;  ///< The alpha is 0 for a vertex that has none.
    std::vector<std::uint32_t> corners_;
    std::vector<Face> faces_;
    std::vector<glm::dvec3> outline_;
    std::map<std::string, Material> materials_;
    Material* material_ = &materials_[""];
    std::set<std::string> libraries_;
    std::size_t libraryLineEnd_ = 0;
    std::size_t libraryBytesLeft_ = std::size_t{64} << 20;
    Budget vertexCount_{kMaxModelVertices, "vertices"};
    Budget triangles_{kMaxModelTriangles, "triangles"};
    Budget definitions_{kMaxModelMaterials, "materials"};
    ModelBuilder builder_;
};

}  // namespace

Model readObj(const std::filesystem::path& file, std::string bytes) {
    refuseWideText(bytes, Location::wholeFile(file.string()));
    return ObjReader(file, std::span(bytes).subspan(byteOrderMarkIn(bytes))).read();
}

}  // namespace scree::scene3d
