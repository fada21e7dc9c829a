// The pressure in one cell of still liquid, with no survey of all that is connected to it.
#pragma once

#include <memory>

#include "liquids/runs.hpp"

namespace scree {

/// It remembers the roofs that it has followed for as long as their chunks do not change. That only
/// saves time: a reading depends on nothing but the cells.
class Gauge {
public:
    Gauge(const Grid& grid, const LiquidRuns::Weights& weights);
    Gauge(const Gauge&) = delete;
    Gauge& operator=(const Gauge&) = delete;
    ~Gauge();

    /// `cell` must hold still liquid.
    Load read(Point cell);

private:
    class Search;
    struct Shortcuts;

    const Grid& grid_;
    const LiquidRuns::Weights& weights_;
    std::unique_ptr<Shortcuts> shortcuts_;  ///< Null until a reading meets a roof.
};

}  // namespace scree
