// Finds where terrain gives way (docs/pressure.md). No cell may change until it has been asked.
#pragma once

#include "stress/allowances.hpp"
#include "stress/rubble.hpp"
#include "stress/sections.hpp"

namespace scree {

class Judgement {
public:
    /// `cuts` is the terrain that has gone since the last judgement. With `piecesFall`, what is
    /// torn loose is left to fall, and otherwise it crumbles.
    Judgement(CellReader& cells, Loads& loads, const LoadSources& sources, const Cuts& cuts,
              bool piecesFall, Thick rule)
        : map_(cells, rule),
          loads_(loads),
          sources_(sources),
          cuts_(cuts),
          piecesFall_(piecesFall) {}

    /// Marks the cells of a chunk's row from which structures are traced.
    void seed(Point first, Bits cells);
    /// The same for the cell of a load, unless that presses straight through to the ground or to
    /// powder.
    void seedLoad(const CellLoad& load);
    /// The same for all that touches some cells of a chunk.
    void seedRound(Point chunk, const Board& cells);
    /// After tracing: whether those cells lay on a way by which one thick piece may hold up
    /// another.
    bool liesBetweenMasses(Point chunk, const Board& cells);
    /// Traces the structures from the seeds in a chunk.
    void trace(Point chunk);
    void traceAll() {
        for (const Point chunk : seeded_) trace(chunk);
    }
    int blockCount() const { return map_.blockCount; }

    /// Fills `cracks`, and tells `events` of what is close to breaking.
    void judge(std::span<const CellLoad> blows, Allowances& allowances, EventLog& events);
    /// Instead of that: allows each place the load that it has.
    void allowLoads(Allowances& allowances);
    /// After judge(): the greatest stress that broke the structure of a cell, or 0.
    double overloadAt(Point cell) const;
    /// Calls `put(cell, stress)` for each cell of each section.
    void read(const std::function<void(Point, double)>& put);

    recycled::Vector<Crack> cracks;

private:
    /// Of the structure that holds a cell, or else the number of structures.
    std::size_t indexOf(Point cell) const;
    /// The first seed from a row on that is not ground, and is in no structure yet.
    std::optional<Point> nextSeed(Point chunk, int row);
    /// Returns the greatest stress that broke it, or 0.
    double judge(Structure& structure, const Allowances& allowances, EventLog& events);
    /// The stress by which a section is judged before anything has cracked.
    double firstStress(const Structure& structure, const Section& section,
                       const Allowances& allowances);
    /// The stress from the terrain's own weight in a section, before the cuts.
    double ownStressBefore(const Structure& structure, const Section& section);
    void crack(const Section& section, int width, int throwX);
    /// Cracks the worst of some sections, and thinly those that are nearly as bad.
    void crackWorst(Structure& structure, std::span<const Section> sections,
                    std::span<const double> stresses, int throwX);
    /// What is torn loose also snaps where it was bent most, or a span would drop whole and wedge.
    void snapLoose(const Structure& structure, recycled::Vector<Section> sections, int throwX);
    void breakUpLoose(const Structure& structure, int width, int throwX);
    int throwOf(const Structure& structure) const;

    TerrainMap map_;
    Loads& loads_;
    const LoadSources& sources_;
    const Cuts& cuts_;
    bool piecesFall_;
    recycled::Set<Point, TopDown> seeded_;
    recycled::Vector<Structure> structures_;
    recycled::Vector<double> overloads_;  ///< By structure.
    BorneLoads borne_;
    std::optional<TerrainMap> before_;
    recycled::HashMap<Point, double, PointHash> stressesBefore_;
    /// The places past their strength that the cuts have made worse, with their stress before.
    recycled::Vector<std::pair<Point, double>> nibbled_;
};

}  // namespace scree
