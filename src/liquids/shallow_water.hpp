// The shallow-water equations on a row of columns, for one tick. It uses only +, -, × and ÷ on
// floats, in a fixed order, so it gives the same bits on every machine.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace scree {

class ShallowWater {
public:
    /// Velocities are in cells per substep. At the top one, a column cannot lose more than it
    /// holds.
    static constexpr int kSubsteps = 8;
    static constexpr float kTopVelocity = 0.5F;

    /// `gravity` is in cells/s².
    explicit ShallowWater(double gravity);

    /// Makes still water with nothing in it.
    void reset(std::size_t columns);
    /// `damping` is the share of its velocity that the liquid loses in a substep. An end that
    /// `spills` takes in without pushing back. Returns the height, in cells, of a wave with the
    /// energy of the strongest current.
    float advance(float damping, std::array<bool, 2> spills);

    /// By column, upwards, in cells.
    std::vector<float> level;
    // By side: side i lies to the left of column i, and the outermost two are walls.
    std::vector<float> sill;  ///< The higher of the two floors.
    std::vector<float> velocity;
    /// 1, or 0 where a film is too thin to push itself along.
    std::vector<float> driven;

private:
    void findFlows();
    void breakWaves();
    void toppleSpikes();
    void accelerate(float damping);
    void accelerateInto(float* __restrict out, float damping) const;

    float pull_;     ///< Velocity gained per cell of step in the surface.
    float deepest_;  ///< Deeper water would carry a wave more than 0.7 cells in a substep.
    std::vector<float> flow_;
    std::vector<float> scratch_;
};

}  // namespace scree
