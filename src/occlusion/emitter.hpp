#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "occlusion/map/camera.hpp"
#include "occlusion/particles/stepper.hpp"

namespace scree::occlusion {

/// An emitter's particles and its map. The arguments of every call must be valid.
class Emitter {
public:
    Emitter(const EmitterDef& def, std::uint64_t key);

    const EmitterDef& def() const { return def_; }
    void change(const EmitterDef& def);
    void moveTo(const Pose& pose, bool jump) {
        def_.pose = pose;
        if (jump) pose_ = pose;
    }
    void burst(std::size_t count);

    /// Notes that a mesh on `layers` has entered or left `bounds`.
    void noteChange(const Box& bounds, Layers layers);
    void showBuffer(const std::optional<DepthBuffer>& buffer, Workers& workers);
    const DepthMap& currentMap(const Meshes& meshes, Workers& workers);

    std::uint64_t mapVersion() const { return camera_.version(); }

    void step(double seconds, const Meshes& meshes, SweepKernel kernel, Workers& workers);

    EmitterStats stats() const;
    void read(std::vector<Particle>& particles, Vec3 origin) const;
    std::span<const Hit> hits() const { return hits_; }
    std::uint64_t hash() const;

private:
    void advance(double seconds, const Pose& to, SweepKernel kernel, Workers& workers);
    void keepOriginNear();
    void wakeUnsupported(const Sweep& sweep, Workers& workers);
    void emitAlong(const Pose& to, double seconds);
    void emit(Vec3 position, const Axes& axes, double time);
    void add(Mote mote, double time, double lifetime);
    std::size_t admit(double count);
    void disturbAll();

    EmitterDef def_;
    Pose pose_;          ///< Where it is. The pose of `def_` is where it is going.
    double leastAhead_;  ///< The cosine of the spread.
    std::uint64_t key_;
    Camera camera_;

    Vec3 origin_;
    Pool pool_;
    double time_ = 0;
    std::uint64_t advances_ = 0;
    double owed_ = 0;  ///< The fraction of a particle that the rate has built up so far.
    std::uint32_t nextId_ = 0;
    Changes disturbed_;  ///< Where resting particles may have lost their support.
    /// The map's version when resting particles were last checked.
    std::uint64_t checkedVersion_ = 0;
    bool anyUnchecked_ = false;

    EmitterStats stats_;
    std::vector<Hit> hits_;

    std::vector<double> newbornSeconds_;  ///< How long the last particles of the pool have to fly.
    Stepper stepper_;
};

}  // namespace scree::occlusion
