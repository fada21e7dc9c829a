// Finds the stresses of friction. See friction.hpp for the method, and scalar_reals.hpp for how
// this file is used. A vector may run past the map's end, where nothing is free and no face has
// ease.

inline constexpr int kDownARow = FrictionMap::kSide;

/// What the stresses add to each face.
SCREE_ALWAYS_INLINE inline void findGains(FrictionMap& map) {
    const float* stretch = map.stretch.value.data();
    const float* shear = map.shear.value.data();
    auto& [across, down] = map.faces;
    for (int at = map.first; at < map.end; at += kWidth) {
        const Reals centre = read(stretch + at);
        const Reals corner = read(shear + at);
        write(read(&across.ease[at]) *
                  ((read(stretch + at + 1) - centre) + (corner - read(shear + at - kDownARow))),
              &across.gain[at]);
        write(read(&down.ease[at]) *
                  ((centre - read(stretch + at + kDownARow)) + (corner - read(shear + at - 1))),
              &down.gain[at]);
    }
}

/// The working values of one kind of stress.
struct Trial {
    FrictionMap::Values step{};  ///< The stress that a unit of strain rate adds in a sweep.
    FrictionMap::Values last{};
    FrictionMap::Values value{};
};

SCREE_ALWAYS_INLINE inline void findSteps(const FrictionMap& map, Trial& stretch, Trial& shear) {
    constexpr float kLeastEase = 1e-6F;
    const float* across = map.faces[0].ease.data();
    const float* down = map.faces[1].ease.data();
    for (int at = map.first; at < map.end; at += kWidth) {
        const Reals own = read(across + at) + read(down + at) + kLeastEase;
        write(kFrictionStep / (own + read(across + at - 1) + read(down + at - kDownARow)),
              &stretch.step[at]);
        write(kFrictionStep / (own + read(across + at + kDownARow) + read(down + at + 1)),
              &shear.step[at]);
        write(read(&map.stretch.value[at]), &stretch.last[at]);
        write(read(&map.shear.value[at]), &shear.last[at]);
    }
}

SCREE_ALWAYS_INLINE inline void resist(const FrictionMap::Stresses& stresses, Reals strain, int at,
                                       Trial& trial) {
    const Reals value = read(&stresses.value[at]);
    const Reals change =
        read(&trial.step[at]) * strain + kFrictionInertia * (value - read(&trial.last[at]));
    write(value + read(&stresses.free[at]) * change, &trial.value[at]);
    write(value, &trial.last[at]);
}

/// Scales a stress back to its limit. `others` are the four of the other kind that lie round it,
/// from the top left.
SCREE_ALWAYS_INLINE inline void yieldAt(FrictionMap::Stresses& stresses, Reals trial,
                                        const float* others, int at) {
    const Reals other = 0.25F * ((read(others) + read(others + 1)) +
                                 (read(others + kDownARow) + read(others + kDownARow + 1)));
    const Reals size = rootOf(trial * trial + other * other);
    const Reals limit = read(&stresses.limit[at]);
    const Truths slips = both(size > limit, read(&stresses.free[at]) > 0.0F);
    write(choose(slips, trial * limit / size, trial), &stresses.value[at]);
}

inline void rub(FrictionMap& map) {
    Trial stretch;
    Trial shear;
    findSteps(map, stretch, shear);
    const FrictionMap::Faces& across = map.faces[0];
    const FrictionMap::Faces& down = map.faces[1];
    for (int sweep = 0; sweep < kFrictionSweeps; ++sweep) {
        findGains(map);
        for (int at = map.first; at < map.end; at += kWidth) {
            const Reals right = read(&across.speed[at]) + read(&across.gain[at]);
            const Reals bottom = read(&down.speed[at]) + read(&down.gain[at]);
            const Reals left = read(&across.speed[at - 1]) + read(&across.gain[at - 1]);
            const Reals top = read(&down.speed[at - kDownARow]) + read(&down.gain[at - kDownARow]);
            const Reals under =
                read(&across.speed[at + kDownARow]) + read(&across.gain[at + kDownARow]);
            const Reals next = read(&down.speed[at + 1]) + read(&down.gain[at + 1]);
            resist(map.stretch, (right - left) - (bottom - top), at, stretch);
            resist(map.shear, (under - right) + (next - bottom), at, shear);
        }
        for (int at = map.first; at < map.end; at += kWidth) {
            yieldAt(map.stretch, read(&stretch.value[at]), &shear.value[at - kDownARow - 1], at);
            yieldAt(map.shear, read(&shear.value[at]), &stretch.value[at], at);
        }
    }
    findGains(map);
}
