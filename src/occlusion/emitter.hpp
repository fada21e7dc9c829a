#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "occlusion/map/camera.hpp"
#include "occlusion/map/fit.hpp"
#include "occlusion/particles/field.hpp"
#include "occlusion/particles/stepper.hpp"

namespace scree::occlusion {

/// An emitter's particles and its map. The arguments of every call must be valid.
class Emitter {
public:
    Emitter(const EmitterDef& def, std::uint64_t key, StampKernel stamper);

    const EmitterDef& def() const { return def_; }
    void change(const EmitterDef& def);
    void moveTo(const Pose& pose, bool jump);
    void burst(std::size_t count);

    /// Notes that a mesh on `layers` has entered or left `bounds`.
    void noteChange(const Box& bounds, Layers layers);
    void showBuffer(const std::optional<DepthBuffer>& buffer, Workers& workers);
    const DepthMap& currentMap(const Meshes& meshes, Workers& workers);

    std::uint64_t mapVersion() const { return camera_.version(); }

    void step(double seconds, const Meshes& meshes, const MeshMoves& moves, SweepKernel kernel,
              Workers& workers);

    EmitterStats stats() const;
    void read(std::vector<Particle>& particles, Vec3 origin) const;
    std::span<const Hit> hits() const { return hits_.all(); }
    std::uint64_t hash() const;

private:
    void advance(double seconds, const Pose& to, SweepKernel kernel, Workers& workers);
    Sweep sweepFor(double seconds) const;
    void meetMoves(const Meshes& meshes, const MeshMoves& moves, double seconds);
    void followField(Vec3 move);
    void refill(Field::Band band);
    bool catchUp(Mote& mote, double seconds, int steps);
    void keepOriginNear();
    void wakeUnsupported(const Sweep& sweep, Workers& workers);
    void emitAlong(const Pose& to, double seconds);
    void emit(Vec3 position, const Axes& axes, double time, bool inField);
    /// Returns a new particle and its lifetime. `place` is as for Field.
    std::pair<Mote, double> launch(Vec3 position, const Axes& axes, Vec3 place, Rolls& rolls) const;
    void add(Mote mote, double time, double lifetime, Field::Phases phases = 0);
    std::size_t admit(double count);
    void disturbAll();

    EmitterDef def_;
    Pose pose_;          ///< Where it is. The pose of `def_` is where it is going.
    double leastAhead_;  ///< The cosine of the spread.
    std::uint64_t key_;
    Camera camera_;
    MapFit fit_;
    Field field_;
    double emittingFor_ = 0;  ///< s, since the rate was last zero.
    std::uint64_t refills_ = 0;
    Outcome unseen_;  ///< Of particles that are catching up.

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
    HitList hits_;
    std::size_t largestBurst_ = 0;

    std::vector<double> newbornSeconds_;  ///< How long the last particles of the pool have to fly.
    Stepper stepper_;
};

}  // namespace scree::occlusion
