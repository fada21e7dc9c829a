// What a scene asks of the engine, so that a short file cannot ask for endless work or memory.
#pragma once

#include <map>
#include <tuple>
#include <unordered_set>

#include <scree/world.hpp>

#include "base/mix.hpp"
#include "input/input_error.hpp"
#include "materials/table.hpp"

namespace scree {

/// Each member fails at `where` if the scene is now past a limit (docs/scenes.md).
class SceneBudget {
public:
    /// `world` has bounds, and outlives the budget.
    explicit SceneBudget(const World& world);

    void add(const PlaceDef& def, const Location& where);
    void add(const FlowDef& def, const Location& where);
    void add(const BodyDef& def, const Location& where);
    void add(const ExplosionDef& def, const Location& where);

private:
    bool fillsWholeChunks(const PlaceDef& def) const;

    const MaterialTable& materials_;
    Rect bounds_;
    std::int64_t detailedCells_ = 0;
    std::unordered_set<Point, PointHash> detailedChunks_;
    std::int64_t flowCells_ = 0;
    std::int64_t bodyCells_ = 0;
    /// By tick and square.
    std::map<std::tuple<std::uint64_t, int, int>, int> crowds_;
    /// By tick.
    std::map<std::uint64_t, std::int64_t> blastCells_;
};

}  // namespace scree
