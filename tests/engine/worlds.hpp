// Small worlds for tests, with materials by name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <scree/files.hpp>
#include <scree/world.hpp>

#include "base/dice.hpp"
#include "engine/invariants.hpp"

namespace scree::test {

const MaterialSet& builtins();
/// The built-in materials, with those of a material file added.
MaterialSet builtinsWith(std::string_view toml);

/// A world whose calls must succeed.
class Box {
public:
    Box(int width, int height, MaterialSet materials = builtins());
    explicit Box(const WorldDef& def, MaterialSet materials = builtins(),
                 const Execution& execution = {});
    explicit Box(World made) : world(std::move(made)) {}

    MaterialId id(std::string_view name) const;
    Box& place(std::string_view name, Rect rect, std::optional<double> temperature = {});
    /// `more` gives all but the shape and the material.
    BodyId add(std::string_view name, Shape shape, BodyDef more = {});
    JointId join(const JointDef& def);
    Box& blast(const ExplosionDef& def);
    BodyState body(BodyId id) const;
    /// A rectangle with a hollow, given from its corner.
    Stencil hollow(std::string_view name, Rect outer, Rect hole) const;
    Box& run(int ticks);
    /// Runs until rest, and returns whether it came within `ticks`.
    bool settle(int ticks);

    std::vector<MaterialId> cells() const;
    std::uint64_t count(std::string_view name) const;
    int count(std::string_view name, Rect rect) const;
    /// Cells of a material in each column.
    std::vector<int> heights(std::string_view name) const;
    float temperature(Point cell) const;

    World world;

private:
    void step();

    Validator validator_;
};

/// Materials that only move, and a set in which everything happens.
inline const std::vector<std::string> kInert = {"wall",  "empty", "sand", "gravel", "snow",
                                                "water", "oil",   "mud",  "methane"};
std::vector<std::string> allMaterials();
/// The built-in materials, but none melts, burns, breaks or reacts.
MaterialSet withoutReactions();

/// World::counts() without the empty cells, which come and go as others take flight.
std::vector<std::uint64_t> matterIn(const World& world);

/// Blobs and noise in a world that straddles the origin and ends in the middle of chunks.
Box randomBox(std::uint64_t seed, const std::vector<std::string>& names,
              const Execution& execution = {}, MaterialSet materials = builtins());

/// Winding caves in rock, with blobs of the named materials in their hollows.
Box randomCave(std::uint64_t seed, const std::vector<std::string>& names,
               std::string_view rock = "wall");

/// Makes one random body, joint, shove, cut or blast. Returns whether it may have made or destroyed
/// cells, which only a body and a cut do.
bool meddle(Box& box, Rolls& rolls, const std::vector<std::string>& solids);

/// Makes the next tick visit every row of the world.
void wakeEverything(World& world);

}  // namespace scree::test
