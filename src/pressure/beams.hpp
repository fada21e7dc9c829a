// Shelves, cantilevers and dams. A beam is a row of thin sections through a breakable solid; it
// bends under what presses on its two faces, and crumbles where that is too much.
#pragma once

#include <array>
#include <unordered_set>
#include <vector>

#include "grid/cursor.hpp"
#include "pressure/liquids/runs.hpp"
#include "pressure/loads.hpp"

namespace scree {

class Beams {
public:
    Beams(CellEditor& cells, MaskCache& masks, Loads& loads)
        : cells_(cells), masks_(masks), loads_(loads) {}

    /// Finds the beams of a chunk that touch liquid or powder, or lie by the cells that `changed`.
    void find(Point chunk, Extent changed);
    /// Judges them all. `runs` is scratch.
    void judge(LiquidRuns& runs);
    /// Crumbles those that failed.
    void apply();

private:
    /// A shelf runs along x and is thick in y. A wall runs along y.
    enum class Axis : std::uint8_t { Shelf, Wall };

    /// The solid cells from `first` up to `end`, across the beam at `station`.
    struct Section {
        int station;
        int first;
        int end;
    };

    struct Beam {
        Axis axis;
        std::vector<Section> sections;
        std::array<bool, 2> held{};  ///< Before the first section, and after the last.
    };

    static Point cellOf(Axis axis, int station, int across) {
        return axis == Axis::Shelf ? Point{station, across} : Point{across, station};
    }
    Cell get(Axis axis, int station, int across) {
        return cells_.get(cellOf(axis, station, across));
    }
    const Limits& limitsOf(Cell cell) const { return cells_.materials()[cell.id()].limits; }

    void trace(Axis axis, Point cell);
    std::optional<Section> sectionAt(Axis axis, int station, int across);
    bool extend(Beam& beam, int direction);

    std::int64_t push(const Beam& beam, const Section& section, const LiquidRuns& runs);
    bool fails(const Beam& beam, const Section& section, std::int64_t moment,
               std::int64_t ownMoment);
    void judge(const Beam& beam, const LiquidRuns& runs);

    CellEditor& cells_;
    MaskCache& masks_;
    Loads& loads_;
    std::array<std::unordered_set<Point, PointHash>, 2> traced_;
    std::vector<Beam> beams_;
    std::vector<Point> broken_;
};

}  // namespace scree
