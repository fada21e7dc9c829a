// The public API: checks each call, and hands it to a mesh or an emitter.
#include <map>
#include <utility>

#include <scree/occlusion.hpp>

#include "base/execution.hpp"
#include "base/float_mode.hpp"
#include "base/mix.hpp"
#include "occlusion/emitter.hpp"
#include "occlusion/map/pictures.hpp"
#include "occlusion/validation.hpp"

namespace scree::occlusion {

struct SceneState {
    SceneState(std::uint64_t sceneSeed, const Execution& execution, std::size_t isa)
        : seed(sceneSeed),
          kernel(sweepKernel(isa)),
          stamper(stampKernel(isa)),
          workers(execution) {}

    /// Calls `use` on the emitter, if it exists and `arguments` are valid.
    template <class Use>
    std::invoke_result_t<Use, Emitter&> withEmitter(EmitterId id, const Status& arguments,
                                                    Use use) {
        const auto found = emitters.find(id);
        if (found == emitters.end()) return Error{"that emitter does not exist"};
        if (!arguments) return arguments.error();
        return use(found->second);
    }

    /// Like withEmitter(), for an action that cannot fail.
    Status actOn(EmitterId id, const Status& arguments, const auto& action) {
        return withEmitter(id, arguments, [&](Emitter& emitter) {
            action(emitter);
            return Status{};
        });
    }

    template <class Use>
    auto withMap(EmitterId id, const Status& arguments, Use use) {
        return withEmitter(id, arguments, [&](Emitter& emitter) {
            return use(emitter.currentMap(meshes, workers));
        });
    }

    Status placeMesh(MeshId id, std::optional<Transform> transform, std::optional<Layers> layers) {
        const auto found = meshes.find(id);
        if (found == meshes.end()) return Error{"that mesh does not exist"};
        MeshDef& def = found->second.def;
        if (transform == def.transform || layers == def.layers) return {};
        noteChange(found->second);
        if (transform && id <= lastStepped) moves.try_emplace(id, def.transform);
        def.transform = transform.value_or(def.transform);
        def.layers = layers.value_or(def.layers);
        noteChange(found->second);
        return {};
    }

    void noteChange(const PlacedMesh& mesh) {
        for (auto& [id, emitter] : emitters) emitter.noteChange(mesh.bounds(), mesh.def.layers);
    }

    std::uint64_t seed;
    SweepKernel kernel;
    StampKernel stamper;
    Workers workers;
    Meshes meshes;
    MeshMoves moves;
    MeshId lastStepped{};  ///< Later meshes are new, so to move them is only to place them.
    std::map<EmitterId, Emitter> emitters;
    std::uint32_t lastMesh = 0;
    std::uint32_t lastEmitter = 0;
};

Result<Scene> Scene::create(std::uint64_t seed, const Execution& execution) {
    const StandardFloats floats;
    const Result<std::size_t> isa = chooseIsa(execution);
    if (!isa) return isa.error();
    return Scene(std::make_unique<SceneState>(seed, execution, *isa));
}

Scene::Scene(std::unique_ptr<SceneState> state) : state_(std::move(state)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Result<MeshId> Scene::addMesh(MeshDef def) {
    const StandardFloats floats;
    if (const Status status = validate(def); !status) return status.error();
    PlacedMesh mesh(std::move(def));
    state_->noteChange(mesh);
    const MeshId id{++state_->lastMesh};
    state_->meshes.emplace(id, std::move(mesh));
    return id;
}

Status Scene::moveMesh(MeshId mesh, const Transform& transform) {
    const StandardFloats floats;
    if (Status status = validate(transform); !status) return status;
    return state_->placeMesh(mesh, transform, std::nullopt);
}

Status Scene::setMeshLayers(MeshId mesh, Layers layers) {
    const StandardFloats floats;
    return state_->placeMesh(mesh, std::nullopt, layers);
}

Status Scene::removeMesh(MeshId mesh) {
    const StandardFloats floats;
    Status status = setMeshLayers(mesh, 0);
    state_->meshes.erase(mesh);
    return status;
}

Result<EmitterId> Scene::addEmitter(const EmitterDef& def) {
    const StandardFloats floats;
    if (const Status status = validate(def); !status) return status.error();
    const std::uint32_t number = ++state_->lastEmitter;
    state_->emitters.try_emplace(EmitterId{number}, def,
                                 mix64(mix64(state_->seed + kGolden64) + number), state_->stamper);
    return EmitterId{number};
}

Status Scene::moveEmitter(EmitterId emitter, const Pose& pose, bool jump) {
    const StandardFloats floats;
    return state_->actOn(emitter, validate(pose),
                         [&](Emitter& found) { found.moveTo(pose, jump); });
}

Status Scene::changeEmitter(EmitterId emitter, const EmitterDef& def) {
    const StandardFloats floats;
    return state_->actOn(emitter, validate(def), [&](Emitter& found) { found.change(def); });
}

Status Scene::burst(EmitterId emitter, std::size_t count) {
    const StandardFloats floats;
    const Status valid = validate("count", static_cast<double>(count), 0, kMaxParticles);
    return state_->actOn(emitter, valid, [&](Emitter& found) { found.burst(count); });
}

Status Scene::removeEmitter(EmitterId emitter) {
    const StandardFloats floats;
    return state_->actOn(emitter, {}, [&](const Emitter&) { state_->emitters.erase(emitter); });
}

Status Scene::step(double seconds) {
    const StandardFloats floats;
    if (Status status = validate("the step", seconds, 0, kMaxStep); !status) return status;
    for (auto& [id, emitter] : state_->emitters) {
        emitter.step(seconds, state_->meshes, state_->moves, state_->kernel, state_->workers);
    }
    if (seconds > 0) {
        state_->moves.clear();
        state_->lastStepped = MeshId{state_->lastMesh};
    }
    return {};
}

Result<EmitterStats> Scene::stats(EmitterId emitter) const {
    const StandardFloats floats;
    return state_->withEmitter(emitter, {},
                               [](const Emitter& found) { return Result(found.stats()); });
}

Status Scene::readParticles(EmitterId emitter, std::vector<Particle>& particles,
                            Vec3 origin) const {
    const StandardFloats floats;
    return state_->actOn(emitter, validate("origin", origin),
                         [&](const Emitter& found) { found.read(particles, origin); });
}

Result<std::span<const Hit>> Scene::hits(EmitterId emitter) const {
    const StandardFloats floats;
    return state_->withEmitter(emitter, {},
                               [](const Emitter& found) { return Result(found.hits()); });
}

std::uint64_t Scene::hash() const {
    const StandardFloats floats;
    std::uint64_t state = mix64(state_->seed + kGolden64);
    for (const auto& [id, emitter] : state_->emitters) state = mix64(state + emitter.hash());
    return state;
}

Result<bool> Scene::sheltered(EmitterId emitter, Vec3 point) {
    const StandardFloats floats;
    return state_->withMap(emitter, validate("the point", point), [&](const DepthMap& map) {
        return Result(isSheltered(map, map.frame.toMap(point)));
    });
}

Status Scene::sheltered(EmitterId emitter, std::span<const Vec3> points,
                        std::span<std::uint8_t> answers) {
    const StandardFloats floats;
    return state_->withMap(emitter, validate(points, answers.size()), [&](const DepthMap& map) {
        constexpr std::size_t kBatch = 8192;
        state_->workers.run((points.size() + kBatch - 1) / kBatch, true, [&](std::size_t batch) {
            const std::size_t end = std::min((batch + 1) * kBatch, points.size());
            for (std::size_t index = batch * kBatch; index < end; ++index) {
                answers[index] = isSheltered(map, map.frame.toMap(points[index])) ? 1 : 0;
            }
        });
        return Status{};
    });
}

Result<std::optional<CastHit>> Scene::cast(EmitterId emitter, Vec3 from, Vec3 to) {
    const StandardFloats floats;
    if (const Status status = validate("from", from); !status) return status.error();
    using Answer = Result<std::optional<CastHit>>;
    return state_->withEmitter(emitter, validate("to", to), [&](Emitter& found) -> Answer {
        const DepthMap& map = found.currentMap(state_->meshes, state_->workers);
        const MapFrame& frame = map.frame;
        const double margin = found.def().margin / frame.texel;
        std::optional<Contact> contact =
            occlusion::cast(map, frame.toMap(from), frame.toMap(to), margin);
        if (!contact) return std::optional<CastHit>{};
        const Vec3 point = between(from, to, contact->share);
        // Well above the rounding of a host that keeps its particles in floats.
        const double skin = std::max(1.0 / 256, 1e-6 * largestPart(point) / frame.texel);
        const Vec3 restart =
            findRestart(map, frame.toMap(from), frame.toMap(to), margin, skin, *contact);
        const Vec3 normal = frame.axes.toWorld(contact->normal);
        const Hit hit{point, normal, std::max(dot(from - to, normal), 0.0), contact->mesh,
                      contact->onSurface};
        return std::optional(CastHit{hit, frame.toWorld(restart), contact->buried});
    });
}

Status Scene::setDepthBuffer(EmitterId emitter, const std::optional<DepthBuffer>& buffer) {
    const StandardFloats floats;
    return state_->actOn(emitter, buffer ? validate(*buffer) : Status{},
                         [&](Emitter& found) { found.showBuffer(buffer, state_->workers); });
}

Result<DepthBuffer> Scene::depthBuffer(EmitterId emitter) {
    const StandardFloats floats;
    return state_->withMap(emitter, {},
                           [](const DepthMap& map) { return Result(writeDepthBuffer(map)); });
}

Result<std::uint64_t> Scene::mapVersion(EmitterId emitter) {
    const StandardFloats floats;
    return state_->withEmitter(emitter, {}, [&](Emitter& found) {
        found.currentMap(state_->meshes, state_->workers);
        return Result(found.mapVersion());
    });
}

Result<MapTexture> Scene::exportMap(EmitterId emitter, Vec3 origin) {
    const StandardFloats floats;
    return state_->withMap(emitter, validate("origin", origin),
                           [&](const DepthMap& map) { return Result(writeTexture(map, origin)); });
}

}  // namespace scree::occlusion
