// The terrain round a place, as blocks and the necks between them, out to the ground.
//
// A block is what is joined within a tile of 8×8 cells, or else a whole thick mass. A spring joins
// each pair of cells that touch across two blocks. A neck is a straight row of such springs.
#pragma once

#include "stress/statics.hpp"
#include "stress/terrain_map.hpp"

namespace scree {

/// The direction along which a member runs where it is cut.
enum class Axis : std::uint8_t { X, Y };

/// It also turns a cell into its station and its place across.
inline Point cellOf(Axis axis, int station, int across) {
    return axis == Axis::X ? Point{station, across} : Point{across, station};
}

/// It lies between `station` - 1 and `station`, and reaches across from `first` up to `end`.
struct Neck {
    Vec2 middle() const {
        const double across = (first + end) / 2.0;
        return axis == Axis::X ? Vec2{1.0 * station, across} : Vec2{across, 1.0 * station};
    }

    Axis axis;
    int station;
    int first;
    int end;
    int firstSpring;  ///< Each of its springs has the block before the neck as its first.
    int springCount;
    /// Whether it cuts through the whole of a member, far enough from where the structure was cut
    /// off, so that its force can be trusted.
    bool judged = false;
    bool broken = false;
    std::int64_t weakest = INT64_MAX;  ///< Of its blocks.
};

struct RigidBlock {
    Vec2 centre;
    Loading load;  ///< About its centre.
    Rect box;
    bool thick = false;
    std::int64_t weakest = INT64_MAX;  ///< The least strength of a cell that has one.
    bool unbreakable = false;          ///< Some cell of it has no strength.
    /// How many blocks in a row, up to this one, have the ground close beside their way.
    int backed = 0;
    /// Its cells that lie beside something other than terrain, as a range of `rim_`.
    std::size_t firstRim = 0;
    std::size_t endRim = 0;
};

class Structure {
public:
    /// `seed` must be terrain that is not ground, and has no owner.
    Structure(TerrainMap& terrain, Point seed);

    /// Returns kGroundBlock for a cell of none of its blocks.
    int blockAt(Point cell) const;
    std::span<const Point> rimOf(const RigidBlock& block) const {
        return std::span(rim_).subspan(block.firstRim, block.endRim - block.firstRim);
    }
    bool liesOnPowder(Point cell) const;
    /// Appends the thick or immovable cells that it stands on or hangs from, and its own that lie
    /// on powder.
    void appendFootings(recycled::Vector<Point>& footings) const;
    /// Finds each neck's force on what lies before it, about its middle, and which blocks are held.
    void solve();

    TerrainMap& map;
    Point origin;  ///< The seed.
    recycled::Vector<RigidBlock> blocks;
    recycled::Vector<Neck> necks;
    recycled::Vector<Loading> forces;  ///< By neck.
    recycled::Vector<bool> held;       ///< By block: whether unbroken necks join it to the ground.

    bool isHeld(const Neck& neck) const;

private:
    /// A cell of a block, and the side on which it touches terrain that may be no part of that.
    struct Touch {
        int block;
        Point cell;
        Point side;
    };
    /// Two cells that touch, across a neck.
    struct Bond {
        auto operator<=>(const Bond&) const = default;

        Axis axis;
        int station;
        int across;
        std::array<int, 2> blocks;
        bool trusted;
    };

    void claim(Point cell, Point step, int backedBefore);
    void claimTile(Point cell, Point step, int backedBefore);
    void claimMass(Point cell);
    bool isBacked(Point corner, Point step, const std::array<Bits, 8>& rows);
    /// Adds a chunk's row to the last block. `own` has that row's cells, between those of the rows
    /// above and below.
    void addCells(Point first, const std::array<Bits, 3>& own);
    void addTouches(Point first, const std::array<Bits, 3>& own);
    void addBond(const Touch& touch, recycled::Vector<Bond>& bonds);
    void addNeck(std::span<const Bond> bonds);
    bool isPin(const Neck& neck, std::span<const Bond> bonds);
    void addSupport(int block, Vec2 at);

    int firstOwner_;
    int masses_ = 0;
    recycled::Vector<Point> rim_;
    recycled::Vector<Touch> touches_;
    recycled::Vector<BlockSpring> springs_;
    recycled::Vector<BlockSpring> supports_;  ///< They never break.
};

}  // namespace scree
