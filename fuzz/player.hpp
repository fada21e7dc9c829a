#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <scree/world.hpp>

#include "fuzz/choices.hpp"

namespace scree::fuzz {

/// Each call is made from this many bytes, so that changing one leaves the others as they were.
inline constexpr std::size_t kCallBytes = 16;

/// Makes one call on a bounded world, with arguments that are mostly sensible.
class Player {
public:
    struct Outcome {
        bool taken = true;
        /// If the call is one that accounts for its cells, those that it took out of the world.
        std::optional<std::vector<Amount>> removed = std::vector<Amount>{};
    };

    Player(World& world, std::string_view call)
        : world_(world), bounds_(world.def().bounds.value()), choose_(call) {}

    Outcome play();

private:
    Outcome step(int ticks);
    Outcome editCells();
    Outcome editBodies();
    Outcome editJoints();
    Outcome editCharacters();
    /// Changes something that exists, or the world's own settings.
    Outcome adjust();
    Outcome retune();
    Outcome ask();

    Point cell();
    Vec2 point();
    Vec2 vector(double most);
    Rect rect();
    Shape shape(int materials);
    MaterialId material(int count);
    std::vector<MaterialId> materials();
    std::optional<double> temperature();
    std::uint64_t tick();
    template <class State>
    auto idAmong(const std::vector<State>& states);

    World& world_;
    Rect bounds_;
    Choices choose_;
};

}  // namespace scree::fuzz
