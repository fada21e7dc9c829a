#include "liquids/shallow_water.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <scree/types.hpp>

#include "base/compiler.hpp"

namespace scree {
namespace {

constexpr float kFilmDamping = 0.06F;
/// The eddies of a breaking wave are this share of the depth wide, up to a limit in cells.
constexpr float kEddyShare = 0.2F;
constexpr float kWidestEddy = 12;
constexpr float kRiseDrag = 3;
constexpr float kMostDrag = 0.25F;
constexpr float kTallestSpike = 2;
/// Smaller velocities are rounded away, as arithmetic on denormal numbers is slow.
constexpr float kSlowest = 1e-7F;

// By value, so that the loops below vectorise.
float lesser(float a, float b) {
    return a < b ? a : b;
}

float greater(float a, float b) {
    return a > b ? a : b;
}

}  // namespace

ShallowWater::ShallowWater(double gravity)
    : pull_(static_cast<float>(gravity / (kTicksPerSecond * kSubsteps) /
                               (kTicksPerSecond * kSubsteps))),
      deepest_(0.5F / greater(pull_, kSlowest)) {}

void ShallowWater::reset(std::size_t columns) {
    level.assign(columns, 0);
    for (std::vector<float>* sides : {&sill, &velocity, &driven, &flow_, &scratch_}) {
        sides->assign(columns + 1, 0);
    }
}

float ShallowWater::advance(float damping, std::array<bool, 2> spills) {
    const std::array ends = {level.front(), level.back()};
    std::array<float, 2> spilt{};
    sill.front() = sill[1];
    sill.back() = sill[level.size() - 1];
    breakWaves();
    findFlows();
    for (int step = 0; step < kSubsteps; ++step) {
        accelerate(damping);
        findFlows();
        for (std::size_t index = 0; index < level.size(); ++index) {
            level[index] += flow_[index] - flow_[index + 1];
        }
        if (spills[0]) spilt[0] += std::exchange(level.front(), ends[0]) - ends[0];
        if (spills[1]) spilt[1] += std::exchange(level.back(), ends[1]) - ends[1];
    }
    toppleSpikes();
    level.front() += spilt[0];
    level.back() += spilt[1];
    float strongest = 0;
    for (std::size_t side = 0; side < flow_.size(); ++side)
        strongest = greater(strongest, flow_[side] * velocity[side]);
    return std::sqrt(strongest / greater(pull_, kSlowest));
}

/// A current that is stopped short would otherwise shoot up one column as a needle.
void ShallowWater::toppleSpikes() {
    const std::size_t last = level.size() - 1;
    std::ranges::fill(scratch_, 0);
    for (std::size_t index = 0; index <= last && last > 0; ++index) {
        const std::size_t left = index > 0 ? index - 1 : 1;
        const std::size_t right = index < last ? index + 1 : last - 1;
        const float base =
            greater(greater(level[left], level[right]),
                    greater(sill[std::max(index, left)], sill[std::max(index, right)]));
        const float share = greater(level[index] - base - kTallestSpike, 0) / 3;
        scratch_[index] -= 2 * share;
        scratch_[left] += share;
        scratch_[right] += share;
    }
    for (std::size_t index = 0; index <= last; ++index)
        level[index] += std::exchange(scratch_[index], 0.0F);
}

void ShallowWater::findFlows() {
    const float deepest = deepest_;
    for (std::size_t side = 1; side < level.size(); ++side) {
        const float left = level[side - 1];
        const float right = level[side];
        const float own = velocity[side];
        const float depth = lesser((own > 0 ? left : right) - sill[side], deepest);
        const float kept = depth > 0 ? own : 0;
        velocity[side] = kept;
        flow_[side] = kept * depth;
    }
}

void ShallowWater::accelerate(float damping) {
    accelerateInto(scratch_.data(), damping);
    velocity.swap(scratch_);
}

// Unless it is told that nothing overlaps the output, the compiler will not vectorise this.
SCREE_NEVER_INLINE void ShallowWater::accelerateInto(float* __restrict out, float damping) const {
    const float pull = pull_;
    for (std::size_t side = 1; side < level.size(); ++side) {
        const float own = velocity[side];
        const float toLeft = velocity[side - 1] - own;
        const float toRight = velocity[side + 1] - own;
        // What flows in brings its velocity along. That keeps momentum, so a front runs out as a
        // tongue instead of piling up into a wall.
        const float held = greater(level[side - 1] + level[side] - 2 * sill[side], 1);
        const float fromLeft = greater(flow_[side - 1] + flow_[side], 0);
        const float fromRight = greater(-flow_[side + 1] - flow_[side], 0);
        const float brought = (fromLeft * toLeft + fromRight * toRight) /
                              greater(held, 1.5F * (fromLeft + fromRight));
        // Ripples one cell wide would otherwise never fade.
        const float evened =
            ((flow_[side - 1] != 0 ? toLeft : 0) + (flow_[side + 1] != 0 ? toRight : 0)) / 8;
        const float pushed = driven[side] * pull * (level[side - 1] - level[side]);
        // A current that meets a rise spends itself there, instead of sliding up it as a heap.
        const float behindLeft = sill[side - 1];
        const float behindRight = sill[side + 1];
        const float rise = sill[side] - (own > 0 ? behindLeft : behindRight);
        const float drag = lesser(kRiseDrag * std::abs(own) * greater(rise, 0) / held, kMostDrag);
        const float loss = damping + drag + (1 - driven[side]) * kFilmDamping;
        const float next = (own + brought + evened + pushed) * (1 - loss);
        out[side] =
            std::abs(next) < kSlowest ? 0 : lesser(greater(next, -kTopVelocity), kTopVelocity);
    }
}

/// Where water runs into slower water, eddies share their momentum; without that a wave would run
/// on as an upright step. The sharing is implicit: a tridiagonal system, solved in two sweeps.
void ShallowWater::breakWaves() {
    const auto massAt = [&](std::size_t side) {
        return greater((level[side - 1] + level[side]) / 2 - sill[side], 0.5F);
    };
    const std::size_t sides = level.size();
    std::vector<float>& passed = scratch_;
    float gripLeft = 0;
    for (std::size_t side = 1; side < sides; ++side) {
        const float mass = massAt(side);
        const float depth = side + 1 < sides ? lesser(mass, massAt(side + 1)) : mass;
        const float eddy = lesser(depth * kEddyShare, kWidestEddy);
        const float gripRight = velocity[side] > velocity[side + 1] ? depth * eddy * eddy : 0;
        const float inverse = 1 / (mass + gripRight + gripLeft * (1 - passed[side - 1]));
        velocity[side] = (mass * velocity[side] + gripLeft * velocity[side - 1]) * inverse;
        passed[side] = gripRight * inverse;
        gripLeft = gripRight;
    }
    for (std::size_t side = sides - 1; side > 0; --side)
        velocity[side] += passed[side] * velocity[side + 1];
}

}  // namespace scree
