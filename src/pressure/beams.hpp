// Shelves, cantilevers and dams. A beam is a row of thin sections through a breakable solid; it
// bends under what presses on its two faces, and crumbles where that is too much.
#pragma once

#include <array>
#include <vector>

#include "grid/cell_set.hpp"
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
    void apply(const Dice& dice);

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

    struct Fragment {
        Point cell;
        int throwX;  ///< How far sideways a bursting wall can throw it.
    };

    static Point cellOf(Axis axis, int station, int across) {
        return axis == Axis::Shelf ? Point{station, across} : Point{across, station};
    }
    Cell get(Axis axis, int station, int across) {
        return cells_.get(cellOf(axis, station, across));
    }
    const Limits& limitsOf(Cell cell) const { return cells_.materials()[cell.id()].limits; }

    void trace(Axis axis, Point cell);
    int solidCells(Axis axis, int station, int across, int direction);
    std::optional<Section> sectionAt(Axis axis, int station, int across);
    bool extend(Beam& beam, int direction);

    std::int64_t push(const Beam& beam, const Section& section, const LiquidRuns& runs);
    bool fails(const Beam& beam, const Section& section, std::int64_t moment,
               std::int64_t ownMoment);
    void judge(const Beam& beam, const LiquidRuns& runs);
    void scatter(const Fragment& fragment, Rolls rolls);

    CellEditor& cells_;
    MaskCache& masks_;
    Loads& loads_;
    RecentChunks<const ChunkMasks*> recent_;
    /// By axis: the face cells of the beams found so far.
    std::array<CellSet, 2> traced_;
    std::vector<Beam> beams_;
    std::vector<Fragment> broken_;
};

}  // namespace scree
