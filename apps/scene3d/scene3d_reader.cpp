#include "scene3d/scene3d_reader.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numbers>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "input/values.hpp"
#include "input/warnings.hpp"
#include "scene3d/idle_scene3d_keys.hpp"
#include "scene3d/shapes.hpp"

namespace scree::scene3d {
namespace {

using occlusion::kMaxMagnitude;

constexpr double kShortestTime = 1e-6;  // s
/// Solids with no colour take these in turn, so that a roof stands out from its floor.
constexpr std::array<Color, 4> kTints{
    {{128, 140, 124}, {214, 120, 84}, {108, 156, 204}, {226, 196, 112}}};

std::string sourceOf(const Value& table) {
    return fmt::format("{}:{}", *table.where.file, table.where.line);
}

// The readers of one value.

auto within(double least, double most) {
    return [=](const Value& value) { return asNumber(value, least, most); };
}

auto wholeWithin(int least, int most) {
    return [=](const Value& value) { return asInt(value, least, most); };
}

double asAmount(const Value& value) {
    return asNumber(value, 0, kMaxMagnitude);
}

double asShare(const Value& value) {
    return asNumber(value, 0, 1);
}

double asCoordinate(const Value& value) {
    return asNumber(value, -kMaxMagnitude, kMaxMagnitude);
}

double asDuration(const Value& value) {
    return asNumber(value, kShortestTime, occlusion::kMaxLifetime);
}

Vec3 asVector(const Value& value) {
    const auto parts = asTuple(value, 3, "[x, y, z]");
    return {asCoordinate(parts[0]), asCoordinate(parts[1]), asCoordinate(parts[2])};
}

Vec3 asDirection(const Value& value) {
    const Vec3 way = asVector(value);
    if (way == Vec3{}) fail(value.where, inQuotes(value.key) + " must not be [0, 0, 0]");
    return way;
}

Vec3 asScale(const Value& value) {
    if (value.kind == Value::Kind::List) return asVector(value);
    return Vec3{1, 1, 1} * asCoordinate(value);
}

std::array<double, 2> asRectangle(const Value& value) {
    const auto sides = asTuple(value, 2, "[width, length]");
    return {asAmount(sides[0]), asAmount(sides[1])};
}

Bounds asBox(const Value& value) {
    const auto parts = asTuple(value, 6, "[x0, y0, z0, x1, y1, z1]");
    Bounds box;
    for (const std::size_t i : {0, 3}) {
        box.add({asCoordinate(parts[i]), asCoordinate(parts[i + 1]), asCoordinate(parts[i + 2])});
    }
    return box;
}

Color asColor(const Value& value) {
    return parseColor(asText(value), 255, value.where);
}

occlusion::Layers asLayers(const Value& value) {
    occlusion::Layers layers = 0;
    for (const Value& layer : oneOrMany(&value)) layers |= 1U << (asInt(layer, 1, 32) - 1);
    return layers;
}

std::size_t indexAmong(const Value& value, const std::vector<std::string>& names) {
    std::string listed;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (foldCase(asText(value)) == names[i]) return i;
        listed += (i == 0 ? "" : ", ") + names[i];
    }
    fail(value.where, fmt::format("{} must be one of {}, not {}{}", inQuotes(value.key), listed,
                                  inQuotes(value.text), didYouMean(value.text, names)));
}

/// `names` are in the order of the enumerators.
template <class Enum>
auto oneOf(std::vector<std::string> names) {
    return [names = std::move(names)](const Value& value) {
        return static_cast<Enum>(indexAmong(value, names));
    };
}

/// Reads a table's optional keys, and so learns which ones it may have.
class Keys {
public:
    explicit Keys(const Value& table) : table_(table) {}

    const Value* find(const char* key) {
        known_.emplace_back(key);
        return findKey(table_, key);
    }

    template <class Target, class Reader>
    void read(const char* key, Target& target, const Reader& reader) {
        if (const Value* value = find(key)) target = reader(*value);
    }

    void refuseOthers() const { allowKeys(table_, known_); }

private:
    const Value& table_;
    std::vector<std::string> known_;
};

Motion readMotion(const Value& table) {
    Motion motion;
    Keys keys(table);
    keys.read("velocity", motion.velocity, asVector);
    keys.read("sway", motion.sway, asVector);
    keys.read("period", motion.period, asDuration);
    keys.read("spin", motion.spin, asVector);
    keys.refuseOthers();
    return motion;
}

occlusion::MapDef readMap(const Value& table) {
    occlusion::MapDef map;
    Keys keys(table);
    keys.read("size", map.size, within(occlusion::kMinMapSize, kMaxMagnitude));
    keys.read("resolution", map.resolution, wholeWithin(1, occlusion::kMaxResolution));
    keys.read("mode", map.mode, oneOf<occlusion::Mode>({"occlude", "collide"}));
    keys.read("position", map.position, asVector);
    keys.read("direction", map.direction, asDirection);
    keys.read("headroom", map.headroom, asAmount);
    keys.read("cull_outside", map.cullOutside, asFlag);
    keys.refuseOthers();
    return map;
}

occlusion::SplashDef readSplash(const Value& table) {
    occlusion::SplashDef splash;
    Keys keys(table);
    keys.read("droplets", splash.droplets, wholeWithin(0, occlusion::kMaxDroplets));
    keys.read("speed", splash.speed, asShare);
    keys.read("lifetime", splash.lifetime, asDuration);
    keys.refuseOthers();
    return splash;
}

Look usualLook(occlusion::Response response) {
    using enum occlusion::Response;
    if (response == Stick) return Look::Snow;
    return response == Bounce || response == Scatter ? Look::Hail : Look::Rain;
}

Emitter readEmitter(const Value& table) {
    Emitter emitter{.source = sourceOf(table)};
    occlusion::EmitterDef& def = emitter.def;
    Keys keys(table);
    keys.read("position", def.pose.position, asVector);
    keys.read("direction", def.pose.direction, asDirection);
    keys.read("across", def.pose.across, asDirection);
    keys.read("size", def.size, asRectangle);
    keys.read("count", def.count, wholeWithin(0, occlusion::kMaxParticles));
    keys.read("rate", def.rate, asAmount);
    keys.read("endless", def.endless, asFlag);
    keys.read("speed", def.speed, asAmount);
    keys.read("speed_jitter", def.speedJitter, asShare);
    keys.read("spread", def.spread, within(0, std::numbers::pi));
    keys.read("lifetime", def.lifetime, asDuration);
    keys.read("lifetime_jitter", def.lifetimeJitter, asShare);
    keys.read("gravity", def.gravity, asVector);
    keys.read("wind", def.wind, asVector);
    keys.read("drag", def.drag, asAmount);
    keys.read("layers", def.layers, asLayers);
    keys.read("margin", def.margin, asAmount);
    keys.read(
        "response", def.response,
        oneOf<occlusion::Response>({"cull", "stick", "bounce", "slide", "scatter", "splash"}));
    keys.read("restitution", def.restitution, asShare);
    keys.read("friction", def.friction, asShare);
    keys.read("splash", def.splash, readSplash);
    keys.read("map", def.map, readMap);
    keys.read("motion", emitter.motion, readMotion);
    emitter.look = usualLook(def.response);
    keys.read("look", emitter.look, oneOf<Look>({"rain", "snow", "hail", "sparks", "spray"}));
    keys.read("color", emitter.color, asColor);
    keys.read("diameter", emitter.diameter, asAmount);
    keys.refuseOthers();
    return emitter;
}

std::vector<Emitter> readEmitters(std::span<const Value> tables) {
    std::vector<Emitter> emitters;
    std::size_t particles = 0;
    std::size_t texels = 0;
    for (const Value& table : tables) {
        const auto holdTo = [&](std::size_t limit, std::size_t count, std::string_view things) {
            if (count > limit)
                fail(table.where, fmt::format("too many {}: the limit is {}", things, limit));
        };
        holdTo(kMaxEmitters, emitters.size() + 1, "emitters");
        const occlusion::EmitterDef& def = emitters.emplace_back(readEmitter(table)).def;
        // The most that can be alive at once.
        particles += std::min(def.count + static_cast<std::size_t>(def.rate * def.lifetime),
                              occlusion::kMaxParticles);
        holdTo(kMaxScene3dParticles, particles, "particles in all emitters");
        texels += static_cast<std::size_t>(def.map.resolution) * def.map.resolution;
        holdTo(kMaxScene3dTexels, texels, "texels in all maps");
    }
    return emitters;
}

/// One [x, y, z], or a list of them.
std::vector<Vec3> asPositions(const Value& value) {
    if (value.items.empty() || value.items.front().kind != Value::Kind::List) {
        return {asVector(value)};
    }
    std::vector<Vec3> positions;
    positions.reserve(value.items.size());
    for (const Value& item : value.items) positions.push_back(asVector(item));
    return positions;
}

class PropReader {
public:
    explicit PropReader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::vector<std::filesystem::path>& filesRead() const { return files_; }
    const std::vector<std::string>& modelWarnings() const { return warnings_; }

    void read(const Value& table, std::vector<Prop>& props) {
        Prop prop{.source = sourceOf(table)};
        std::vector<Vec3> positions(1);
        Vec3 angles;
        Vec3 scale{1, 1, 1};
        Keys keys(table);
        const Value* file = keys.find("file");
        const Value* box = keys.find("box");
        const Value* shape = keys.find("shape");
        keys.read("position", positions, asPositions);
        keys.read("rotation", angles, asVector);
        keys.read("scale", scale, asScale);
        keys.read("layers", prop.layers, asLayers);
        keys.read("motion", prop.motion, readMotion);
        keys.read("color", prop.color, asColor);
        keys.read("glow", prop.glows, asFlag);
        keys.refuseOthers();
        if ((file == nullptr) == (box == nullptr)) {
            fail(table.where, "'mesh' needs either 'file' or 'box'");
        }
        if (file != nullptr && shape != nullptr) fail(shape->where, "'shape' goes with 'box'");
        prop.model = file != nullptr ? open(*file) : make(*box, shape);

        triangles_ += prop.model->colors.size() * positions.size();
        if (triangles_ > kMaxScene3dTriangles) {
            fail(table.where, fmt::format("too many triangles: the limit is {} in a scene",
                                          kMaxScene3dTriangles));
        }
        prop.transform = {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}};
        for (const Vec3 turn : {Vec3{angles.x, 0, 0}, Vec3{0, angles.y, 0}, Vec3{0, 0, angles.z}}) {
            prop.transform = turned(prop.transform, turn);
        }
        for (const Vec3 position : positions) {
            prop.transform.origin = position;
            props.push_back(prop);
        }
    }

private:
    std::shared_ptr<const Model> make(const Value& box, const Value* shape) {
        const auto asSolid = oneOf<Solid>({"box", "gable", "sphere", "cylinder", "cone"});
        const Solid solid = shape != nullptr ? asSolid(*shape) : Solid::Box;
        return std::make_shared<const Model>(
            makeSolid(solid, asBox(box), kTints.at(solids_++ % kTints.size())));
    }

    std::shared_ptr<const Model> open(const Value& name) {
        std::shared_ptr<const Model>& model = opened_[asText(name)];
        if (!model) {
            model = std::make_shared<const Model>(
                orFail(loadModel(asFile(name, folder_, "a model file")), name.where));
            files_.insert(files_.end(), model->files.begin(), model->files.end());
            warnings_.insert(warnings_.end(), model->warnings.begin(), model->warnings.end());
        }
        return model;
    }

    std::filesystem::path folder_;
    std::vector<std::filesystem::path> files_;
    std::vector<std::string> warnings_;
    std::map<std::string, std::shared_ptr<const Model>> opened_;
    std::size_t triangles_ = 0;
    std::size_t solids_ = 0;
};

/// The emitters, and of each mesh the part that lies by their maps: a floor may be vast.
Bounds findSubject(const Scene3dDef& scene3d) {
    constexpr double kUsualMapSize = 10;
    Bounds subject;
    Bounds reach;
    for (const Emitter& emitter : scene3d.emitters) {
        const occlusion::EmitterDef& def = emitter.def;
        const double side =
            def.map.size.value_or(std::max({kUsualMapSize, def.size[0], def.size[1]}));
        for (const double way : {-1, 1}) {
            reach.add(def.pose.position + Vec3{side, side, side} * (way / 2));
            subject.add(def.pose.position + Vec3{side, 0, side} * (way / 4));
        }
    }
    for (const Prop& prop : scene3d.props) {
        const Bounds bounds = boundsOf(prop);
        subject.add(bounds.nearestTo(reach.low));
        subject.add(bounds.nearestTo(reach.high));
    }
    return subject;
}

Camera readCamera(const Value* table, const Scene3dDef& scene3d) {
    if (table == nullptr) return framing(findSubject(scene3d));
    double fov = Camera{}.fov;
    Keys keys(*table);
    keys.read("fov", fov, within(0.01, 3));
    Camera camera = framing(findSubject(scene3d), fov);
    keys.read("position", camera.position, asVector);
    keys.read("target", camera.target, asVector);
    keys.refuseOthers();
    if (!camera.isAimed()) fail(table->where, "the camera's 'position' and 'target' must differ");
    return camera;
}

}  // namespace

Scene3dDef readScene3d(const Value& scene, const std::filesystem::path& folder) {
    allowKeys(scene, {"scene", "camera", "mesh", "emitter"});
    Scene3dDef scene3d;
    if (const Value* table = findKey(scene, "scene")) {
        Keys keys(*table);
        keys.read("description", scene3d.description, asText);
        keys.read("seed", scene3d.seed, asCount);
        keys.read("prewarm", scene3d.prewarm, within(0, kMaxPrewarm));
        keys.read("sky", scene3d.sky, oneOf<Sky>({"overcast", "day", "dusk", "night"}));
        keys.refuseOthers();
    }
    scene3d.emitters = readEmitters(oneOrMany(findKey(scene, "emitter")));
    if (scene3d.emitters.empty()) fail(scene.where, "a 3D scene needs an [[emitter]]");
    PropReader props(folder);
    for (const Value& table : oneOrMany(findKey(scene, "mesh"))) props.read(table, scene3d.props);
    scene3d.modelFiles = props.filesRead();
    scene3d.camera = readCamera(findKey(scene, "camera"), scene3d);
    Warnings warnings;
    warnOfIdleKeys(scene, scene3d, warnings);
    scene3d.warnings = warnings.lines();
    std::ranges::copy(props.modelWarnings(), std::back_inserter(scene3d.warnings));
    return scene3d;
}

}  // namespace scree::scene3d
