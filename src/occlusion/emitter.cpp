#include "occlusion/emitter.hpp"

#include <algorithm>
#include <atomic>
#include <tuple>
#include <utility>

#include "base/vec2.hpp"
#include "occlusion/particles/directions.hpp"
#include "occlusion/particles/pusher.hpp"
#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

/// Keeps a count from falling one short through rounding.
constexpr double kNearlyWhole = 1e-6;

Pose between(const Pose& from, const Pose& to, double share) {
    const auto turn = [&](Vec3 a, Vec3 b) {
        const Vec3 mixed = occlusion::between(unit(a), unit(b), share);
        return length(mixed) > 1e-6 ? mixed : b;
    };
    if (from == to || share >= 1) return to;
    return {occlusion::between(from.position, to.position, share),
            turn(from.direction, to.direction), turn(from.across, to.across)};
}

}  // namespace

Emitter::Emitter(const EmitterDef& def, std::uint64_t key, StampKernel stamper)
    : def_(def),
      pose_(def.pose),
      leastAhead_(direction(def.spread).x),
      key_(key),
      camera_(stamper),
      origin_(def.pose.position) {
    burst(def.count);
}

void Emitter::change(const EmitterDef& def) {
    // A change to any of these can unsettle a resting particle.
    const auto supportOf = [](const EmitterDef& of) {
        return std::tuple(accelerationOf(of), of.layers, of.margin, of.response, of.friction,
                          of.map);
    };
    if (supportOf(def) != supportOf(def_)) {
        for (std::size_t index = 0; index < pool_.size(); ++index) {
            Mote mote = pool_.get(index);
            if (def.response != Response::Stick) mote.flags &= static_cast<std::uint8_t>(~kResting);
            pool_.set(index, mote);
        }
        disturbAll();
    }
    const Pose pose = def_.pose;
    def_ = def;
    def_.pose = pose;
    leastAhead_ = direction(def.spread).x;
}

void Emitter::moveTo(const Pose& pose, bool jump) {
    const Vec3 across = def_.pose.across;
    def_.pose = pose;
    if (isEndless(def_)) {
        // The weather does not turn with the player who carries it. It follows in the next step.
        def_.pose.across = across;
    } else if (jump) {
        pose_ = pose;
    }
}

void Emitter::burst(std::size_t count) {
    largestBurst_ = std::max(largestBurst_, count);
    keepOriginNear();
    const Axes axes = Axes::facing(def_.pose.direction, def_.pose.across);
    for (count = admit(static_cast<double>(count)); count > 0; --count) {
        emit(def_.pose.position, axes, time_, false);
    }
}

void Emitter::noteChange(const Box& bounds, Layers layers) {
    if ((layers & def_.layers) == 0) return;
    camera_.noteChange(bounds);
    disturbed_.add(bounds);
}

void Emitter::showBuffer(const std::optional<DepthBuffer>& buffer, Workers& workers) {
    buffer ? camera_.showBuffer(*buffer, workers) : camera_.showMeshes();
    disturbAll();
}

void Emitter::disturbAll() {
    disturbed_.add({{-kInfinity, -kInfinity, -kInfinity}, {kInfinity, kInfinity, kInfinity}});
}

const DepthMap& Emitter::currentMap(const Meshes& meshes, Workers& workers) {
    camera_.update(def_, fit_.side(def_), meshes, workers);
    return camera_.map();
}

void Emitter::step(double seconds, const Meshes& meshes, const MeshMoves& moves, SweepKernel kernel,
                   Workers& workers) {
    hits_.restart(std::min(largestBurst_, pool_.size()));
    const Vec3 move = def_.pose.position - pose_.position;
    if (fit_.review(def_, pool_, origin_, meshes, move, seconds)) disturbAll();
    const Mode mode = currentMap(meshes, workers).mode;
    keepOriginNear();
    if (mode == Mode::Collide && seconds > 0) meetMoves(meshes, moves, seconds);
    if (isEndless(def_)) followField(move);
    emittingFor_ = def_.rate > 0 ? emittingFor_ + seconds : 0;
    const Pose from = pose_;
    const int parts =
        seconds > 0 ? static_cast<int>(seconds / kLongestAdvance - kNearlyWhole) + 1 : 0;
    for (int part = 1; part <= parts; ++part) {
        advance(seconds / parts, between(from, def_.pose, static_cast<double>(part) / parts),
                kernel, workers);
    }
    stats_.hits += hits_.all().size();
}

void Emitter::advance(double seconds, const Pose& to, SweepKernel kernel, Workers& workers) {
    emitAlong(to, seconds);
    time_ += seconds;
    const Sweep sweep = sweepFor(seconds);
    wakeUnsupported(sweep, workers);

    const Surroundings around{def_, sweep, origin_, seconds, mix64(key_ + ++advances_)};
    stepper_.run(pool_, newbornSeconds_, around, kernel, workers, hits_);
    for (const Mote& droplet : stepper_.droplets()) {
        if (pool_.size() < kMaxParticles) add(droplet, time_, def_.splash.lifetime);
    }
}

Sweep Emitter::sweepFor(double seconds) const {
    const DepthMap& map = camera_.map();
    return {.map = map,
            .toMap = map.frame.toMap(Transform{.origin = origin_}),
            .margin = def_.margin / map.frame.texel,
            .cullOutside = def_.map.cullOutside,
            .flight = Flight(accelerationOf(def_), def_.drag, seconds),
            .end = momentAt(time_)};
}

void Emitter::meetMoves(const Meshes& meshes, const MeshMoves& moves, double seconds) {
    if (moves.empty()) return;
    const Sweep sweep = sweepFor(seconds);
    Outcome outcome;
    pushParticles(pool_, meshes, moves, {def_, sweep, origin_, seconds, mix64(key_ - advances_)},
                  outcome);
    hits_.add(outcome.hits);
    for (const Mote& droplet : outcome.droplets) {
        if (pool_.size() < kMaxParticles) add(droplet, time_, def_.splash.lifetime);
    }
}

void Emitter::followField(Vec3 move) {
    pose_ = def_.pose;
    if (move == Vec3{}) return;
    const Axes axes = Axes::facing(pose_.direction, pose_.across);
    for (const Field::Band band : field_.travel(axes.toLocal(move), def_)) {
        if (band.count == 0) continue;
        pool_.removeByPhases([band](Field::Phases phases) { return band.holds(phases); });
        refill(band);
    }
    if (def_.response != Response::Splash) return;
    // Droplets have no phases, and those that are left behind the map would sink into the ground.
    const Sweep sweep = sweepFor(0);
    for (std::size_t index = pool_.size(); index-- > 0;) {
        if (pool_.phasesAt(index) != 0) continue;
        const Mote mote = pool_.get(index);
        if ((mote.flags & kDroplet) != 0 &&
            !sweep.map.covers(apply(sweep.toMap, widen(mote.position))))
            pool_.remove(index);
    }
}

/// Adds the particles that would be alive in `band` if the emitter had always been where it is.
void Emitter::refill(Field::Band band) {
    const Axes axes = Axes::facing(pose_.direction, pose_.across);
    Rolls rolls(mix64(mix64(key_) + ++refills_));
    const double past = std::min(emittingFor_, def_.lifetime);
    const double due = def_.rate * past * band.count / Field::kPhases + rolls.between(0, 1);
    const double splashTime = def_.response == Response::Splash ? def_.splash.lifetime : 0;
    for (std::size_t count = admit(due); count > 0 && pool_.size() < kMaxParticles; --count) {
        const Vec3 place = field_.placeIn(band, rolls);
        auto [mote, lifetime] = launch(pose_.position, axes, place, rolls);
        const double age = rolls.between(0, past);
        if (age >= lifetime) continue;
        mote.id = rolls.next();
        // Only a splash in the last stretch has droplets that are still alive.
        const double recent = std::min(age, splashTime);
        if (!catchUp(mote, age - recent, kCatchUpSteps)) continue;
        if (catchUp(mote, recent, 1)) {
            add(mote, time_ - age, lifetime, field_.phasesOf(place));
            continue;
        }
        const double since = rolls.between(0, recent);
        for (Mote droplet : std::exchange(unseen_.droplets, {})) {
            if (catchUp(droplet, since, 1) && pool_.size() < kMaxParticles)
                add(droplet, time_ - since, splashTime);
        }
    }
}

/// Flies a particle for `seconds` in at most `steps`, and reports no hits. Returns whether it
/// survives.
bool Emitter::catchUp(Mote& mote, double seconds, int steps) {
    if (seconds <= 0) return true;
    steps = std::min(steps, static_cast<int>(seconds / kLongestAdvance) + 1);
    const Sweep sweep = sweepFor(seconds / steps);
    unseen_.hits.clear();
    unseen_.droplets.clear();
    for (int step = 0; step < steps; ++step) {
        const Surroundings around{def_, sweep, origin_, seconds / steps, mix64(key_ + step)};
        if (!move(mote, around.seconds, around, unseen_)) return false;
    }
    return true;
}

void Emitter::keepOriginNear() {
    const DepthMap& map = camera_.map();
    const Vec3 shift = origin_ - def_.pose.position;
    if (length(shift) <= kMaxWander * map.resolution * map.frame.texel) return;
    origin_ = def_.pose.position;
    for (std::size_t index = 0; index < pool_.size(); ++index) {
        Mote mote = pool_.get(index);
        mote.position = narrow(widen(mote.position) + shift);
        pool_.set(index, mote);
    }
}

void Emitter::wakeUnsupported(const Sweep& sweep, Workers& workers) {
    const bool mapChanged = std::exchange(checkedVersion_, camera_.version()) != camera_.version();
    if (disturbed_.boxes().empty() && !(mapChanged && (anyUnchecked_ || sweep.cullOutside))) return;
    const double reach = def_.margin + 2 * sweep.map.frame.texel;
    std::atomic<bool> anyUnchecked = false;
    const auto review = [&](const Mote& mote) -> unsigned {
        const Vec3 position = origin_ + widen(mote.position);
        const auto reaches = [&](const Box& box) { return box.isNear(position, reach); };
        const bool suspect =
            (mote.flags & kUnchecked) != 0 || std::ranges::any_of(disturbed_.boxes(), reaches);
        if (sweep.map.covers(apply(sweep.toMap, widen(mote.position)))) {
            return suspect && !isSupported(mote, sweep) ? 0 : kResting;
        }
        if (sweep.cullOutside) return 0;
        if (suspect) anyUnchecked.store(true, std::memory_order_relaxed);
        return suspect ? kResting | kUnchecked : kResting;
    };
    workers.run(pool_.blockCount(), true, [&](std::size_t number) {
        Block& block = pool_.block(number);
        const std::size_t count = std::min(kBlockSize, pool_.size() - number * kBlockSize);
        for (std::size_t slot = 0; slot < count; ++slot) {
            std::uint8_t& flags = block.flags[slot];
            if ((flags & kResting) == 0) continue;
            flags = static_cast<std::uint8_t>((flags & ~(kResting | kUnchecked)) |
                                              review(block.get(slot)));
        }
    });
    anyUnchecked_ = anyUnchecked;
    disturbed_.clear();
}

/// Spreads births over the step and along the emitter's path, so that rain does not fall in sheets.
void Emitter::emitAlong(const Pose& to, double seconds) {
    const double due = std::floor(owed_ + def_.rate * seconds + kNearlyWhole);
    const std::size_t count = admit(due);
    const bool turns = pose_.direction != to.direction || pose_.across != to.across;
    Axes axes = Axes::facing(to.direction, to.across);
    newbornSeconds_.clear();
    for (std::size_t number = 1; number <= count; ++number) {
        const double wait =
            std::clamp((static_cast<double>(number) - owed_) / def_.rate, 0.0, seconds);
        if (turns) {
            const Pose pose = between(pose_, to, wait / seconds);
            axes = Axes::facing(pose.direction, pose.across);
        }
        emit(occlusion::between(pose_.position, to.position, wait / seconds), axes, time_ + wait,
             true);
        newbornSeconds_.push_back(seconds - wait);
    }
    owed_ += def_.rate * seconds - due;
    pose_ = to;
}

std::size_t Emitter::admit(double count) {
    const auto wanted = static_cast<std::size_t>(std::max(count, 0.0));
    const std::size_t admitted = std::min(wanted, kMaxParticles - pool_.size());
    stats_.skipped += wanted - admitted;
    return admitted;
}

void Emitter::emit(Vec3 position, const Axes& axes, double time, bool inField) {
    Rolls rolls(mix64(key_ ^ mix64(++stats_.emitted)));
    Vec3 place{rolls.between(-0.5, 0.5), rolls.between(-0.5, 0.5), 0};
    const auto [mote, lifetime] = launch(position, axes, place, rolls);
    place.z = rolls.between(-0.5, 0.5);
    add(mote, time, lifetime, inField ? field_.phasesOf(place) : 0);
}

std::pair<Mote, double> Emitter::launch(Vec3 position, const Axes& axes, Vec3 place,
                                        Rolls& rolls) const {
    const double speed = def_.speed * (1 - rolls.between(0, def_.speedJitter));
    const double lifetime = def_.lifetime * (1 - rolls.between(0, def_.lifetimeJitter));
    const Vec3 heading = axes.toWorld(randomInCone(leastAhead_, rolls));
    const Vec3 offset = axes.toWorld({def_.size[0] * place.x, def_.size[1] * place.y, 0});
    return {{.position = narrow(position - origin_ + offset),
             .velocity = narrow(heading * speed + def_.wind)},
            lifetime};
}

void Emitter::add(Mote mote, double time, double lifetime, Field::Phases phases) {
    SCREE_ASSERT(pool_.size() < kMaxParticles);
    mote.birth = momentAt(time);
    mote.death = momentAt(time + lifetime);
    mote.id = nextId_++;
    pool_.add(mote, phases);
}

EmitterStats Emitter::stats() const {
    EmitterStats stats = stats_;
    stats.alive = pool_.size();
    return stats;
}

void Emitter::read(std::vector<Particle>& particles, Vec3 origin) const {
    const Vec3 shift = origin_ - origin;
    const Moment now = momentAt(time_);
    particles.resize(pool_.size());
    for (std::size_t index = 0; index < pool_.size(); ++index) {
        const Mote mote = pool_.get(index);
        particles[index] = {.position = narrow(widen(mote.position) + shift),
                            .velocity = mote.velocity,
                            .age = static_cast<float>(secondsBetween(mote.birth, now)),
                            .lifetime = static_cast<float>(secondsBetween(mote.birth, mote.death)),
                            .id = mote.id,
                            .resting = (mote.flags & kResting) != 0,
                            .droplet = (mote.flags & kDroplet) != 0};
    }
}

std::uint64_t Emitter::hash() const {
    std::uint64_t state = digest(mix64(stepper_.hitDigest() + stats_.emitted), narrow(origin_));
    for (std::size_t index = 0; index < pool_.size(); ++index) {
        const Mote mote = pool_.get(index);
        state = digest(digest(state, mote.position), mote.velocity);
        state = mix64(state + (std::uint64_t{mote.death} << 32 | mote.id)) + mote.flags;
    }
    return state;
}

}  // namespace scree::occlusion
