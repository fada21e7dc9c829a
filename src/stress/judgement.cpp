#include "stress/judgement.hpp"

#include <algorithm>

#include "base/sorting.hpp"
#include "stress/tuning.hpp"

namespace scree {
namespace {

template <class Visit>
void forEachCellOf(const Section& section, const Visit& visit) {
    for (int across = section.first; across < section.end; ++across)
        visit(cellOf(section.axis, section.station, across));
}

/// Calls `visit(first, cells)` for the rows of the cells in and round some of a chunk.
template <class Visit>
void forEachRowRound(Point chunk, const Board& cells, const Visit& visit) {
    const Rect whole = cellsOf(chunk);
    for (int row = -1; row <= kChunkSide; ++row) {
        Bits near = 0;
        for (int y = std::max(row - 1, 0); y <= std::min(row + 1, kChunkLast); ++y)
            near |= cells[y];
        if (hasBit(near, 0)) visit(Point{whole.x - kChunkSide, whole.y + row}, bit(kChunkLast));
        if (near != 0) visit(Point{whole.x, whole.y + row}, widen(near));
        if (hasBit(near, kChunkLast)) visit(Point{whole.x + kChunkSide, whole.y + row}, bit(0));
    }
}

/// A narrower crack would let the two halves of a thick bridge jam as an arch.
int crackWidthOf(const Section& section) {
    return std::max(2, (section.end - section.first) / 2);
}

/// A pillar is strained evenly, but cracks in only one place. What it bore then tips over the rest.
bool shareAPillar(const Section& a, const Section& b) {
    return a.axis == Axis::Y && b.axis == Axis::Y && a.first == b.first && a.end == b.end &&
           std::abs(a.station - b.station) < stress_tuning::kShortestPiece;
}

}  // namespace

void Judgement::seed(Point first, Bits cells) {
    const Bits seeds = cells != 0 ? cells & map_.terrainRow(first) : 0;
    if (seeds == 0) return;
    map_.seedRow(first) |= seeds;
    seeded_.insert(chunkOf(first));
}

void Judgement::seedLoad(const CellLoad& load) {
    Point cell = load.cell;
    for (int depth = 0; load.down >= std::abs(load.right) && depth < stress_tuning::kThinCover;
         ++depth, ++cell.y) {
        if (map_.cells.get(cell).kind() == kPowder || map_.isGround(cell)) return;
        if (!map_.isTerrain(cell)) break;
    }
    seed(load.cell, bit(load.cell.x & kChunkLast));
}

void Judgement::seedRound(Point chunk, const Board& cells) {
    forEachRowRound(chunk, cells, [&](Point first, Bits row) { seed(first, row); });
}

bool Judgement::liesBetweenMasses(Point chunk, const Board& cells) {
    recycled::Vector<Point> footings;
    recycled::Vector<bool> asked(structures_.size());
    forEachRowRound(chunk, cells, [&](Point first, Bits row) {
        for (Bits near = row & map_.terrainRow(first); near != 0;) {
            Point cell = first + Point{popLowest(near), 0};
            if (map_.isGround(cell)) {
                while (!map_.isBedrock(cell)) ++cell.y;
                footings.push_back(cell);
            } else if (const std::size_t index = indexOf(cell);
                       index < asked.size() && !asked[index]) {
                asked[index] = true;
                structures_[index].appendFootings(footings);
            }
        }
    });
    return std::ranges::any_of(footings, [&](Point cell) { return map_.isThick(cell); }) &&
           map_.liesApart(footings);
}

std::size_t Judgement::indexOf(Point cell) const {
    const auto holds = [&](const Structure& structure) {
        return structure.blockAt(cell) != kGroundBlock;
    };
    return std::ranges::find_if(structures_, holds) - structures_.begin();
}

std::optional<Point> Judgement::nextSeed(Point chunk, int row) {
    const Rect whole = cellsOf(chunk);
    for (int y = whole.y + row; y < whole.y + whole.height; ++y) {
        for (Bits seeds = map_.seedRow({whole.x, y}); seeds != 0;) {
            const Point cell{whole.x + popLowest(seeds), y};
            if (map_.ownerOf(cell) == TerrainMap::kUnowned && !map_.isGround(cell)) return cell;
        }
    }
    return std::nullopt;
}

void Judgement::trace(Point chunk) {
    for (auto seed = nextSeed(chunk, 0); seed; seed = nextSeed(chunk, seed->y & kChunkLast))
        structures_.emplace_back(map_, *seed);
}

void Judgement::judge(std::span<const CellLoad> blows, Allowances& allowances, EventLog& events) {
    if (structures_.empty()) return;
    borne_ = addBorneLoads(structures_, sources_, loads_, blows);
    for (Structure& structure : structures_)
        overloads_.push_back(judge(structure, allowances, events));
    allowances.noteFirstStresses(nibbled_);
}

void Judgement::allowLoads(Allowances& allowances) {
    borne_ = addBorneLoads(structures_, sources_, loads_, {});
    for (Structure& structure : structures_) {
        structure.solve();
        for (const Section& section : findSections(structure, borne_, stress_tuning::kCreaking))
            allowances.allowLoad(section.middle(),
                                 section.loaded * stress_tuning::kInheritedMargin);
    }
}

double Judgement::overloadAt(Point cell) const {
    const std::size_t index = indexOf(cell);
    return index < overloads_.size() ? overloads_[index] : 0;
}

void Judgement::read(const std::function<void(Point, double)>& put) {
    borne_ = addBorneLoads(structures_, sources_, loads_, {});
    for (Structure& structure : structures_) {
        structure.solve();
        for (const Section& section : findSections(structure, borne_, 0)) {
            forEachCellOf(section, [&](Point cell) {
                if (map_.isTerrain(cell)) put(cell, section.total);
            });
        }
    }
}

double Judgement::ownStressBefore(const Structure& structure, const Section& section) {
    if (!before_) {
        before_.emplace(map_.cells, map_.thickRule, &cuts_);
        for (const auto& [chunk, cut] : cuts_)
            forEachRowRound(chunk, cut.cells,
                            [&](Point first, Bits row) { before_->seedRow(first) |= row; });
    }
    const Point cell = cellOf(section.axis, section.station, section.first);
    // From the same seed, it is cut off in much the same places.
    for (const Point seed : {structure.origin, cell}) {
        if (before_->ownerOf(seed) != TerrainMap::kUnowned || before_->isGround(seed)) continue;
        Structure whole(*before_, seed);
        whole.solve();
        for (const Section& each : findSections(whole, {}, stress_tuning::kMostOwnShare)) {
            forEachCellOf(each, [&](Point part) {
                double& most = stressesBefore_[part];
                most = std::max(most, each.own);
            });
        }
    }
    double most = 0;
    forEachCellOf(section, [&](Point part) { most = std::max(most, stressesBefore_[part]); });
    return most;
}

double Judgement::firstStress(const Structure& structure, const Section& section,
                              const Allowances& allowances) {
    const Allowance allowed = allowances.at(section.middle());
    if (cuts_.empty() || section.total <= std::max(section.loaded, stress_tuning::kCreaking))
        return section.loaded / allowed.load;
    const double before = ownStressBefore(structure, section);
    bool worsened = section.own > std::min(before * stress_tuning::kLeastGrowth, 1.0) ||
                    (section.own > stress_tuning::kCreaking && before <= stress_tuning::kCreaking);
    if (before > 1) {
        const bool nibbled = section.own > before * stress_tuning::kLeastNibble;
        if (nibbled) nibbled_.emplace_back(section.middle(), before);
        const double first = allowed.own > 0 ? std::min<double>(allowed.own, before) : before;
        worsened = nibbled && section.own * stress_tuning::kMostOwnShare > first;
    }
    return (worsened ? section.total : section.loaded) / allowed.load;
}

double Judgement::judge(Structure& structure, const Allowances& allowances, EventLog& events) {
    const auto bears = [](const RigidBlock& block) {
        return block.load.borne.force != Vec2{} || block.load.borne.moment != 0;
    };
    const auto mayBreak = [](const Neck& neck) { return neck.judged && neck.weakest != INT64_MAX; };
    if (std::ranges::none_of(structure.necks, mayBreak) ||
        (cuts_.empty() && std::ranges::none_of(structure.blocks, bears)))
        return 0;
    structure.solve();
    recycled::Vector<Section> sections = findSections(structure, borne_, stress_tuning::kCreaking);
    if (sections.empty()) return 0;
    recycled::Vector<double> stresses(sections.size());
    std::ranges::transform(sections, stresses.begin(), [&](const Section& each) {
        return firstStress(structure, each, allowances);
    });
    const Section weakest = sections[std::ranges::max_element(stresses) - stresses.begin()];
    const double overload = std::ranges::max(stresses);
    if (overload > stress_tuning::kCreaking && overload <= 1) {
        events.add({.kind = EventKind::Creak,
                    .at = centreOf(weakest.middle()),
                    .size = overload,
                    .material =
                        map_.cells.get(cellOf(weakest.axis, weakest.station, weakest.first)).id()});
    }
    if (overload <= 1) return 0;

    recycled::Vector<double> atFirst(structure.necks.size() * kSectionsPerNeck);
    const recycled::Vector<Section> whole = findSections(structure, borne_, 0);
    for (const Section& section : whole) atFirst[section.place] = section.total;
    const int throwX = throwOf(structure);
    for (int round = 0; round < stress_tuning::kMostRounds && !stresses.empty(); ++round) {
        if (std::ranges::max(stresses) <= 1) break;
        crackWorst(structure, sections, stresses, throwX);
        structure.solve();
        sections = findSections(structure, borne_, 0.5);
        stresses.resize(sections.size());
        // What a crack sheds comes suddenly.
        std::ranges::transform(sections, stresses.begin(), [&](const Section& each) {
            const double before = atFirst[each.place];
            return each.total > before * stress_tuning::kLeastGrowth
                       ? before + (each.total - before) * stress_tuning::kSuddenLoad
                       : 0;
        });
    }
    snapLoose(structure, whole, throwX);
    breakUpLoose(structure, crackWidthOf(weakest), throwX);
    return overload;
}

void Judgement::crackWorst(Structure& structure, std::span<const Section> sections,
                           std::span<const double> stresses, int throwX) {
    const double worst = std::ranges::max(stresses);
    recycled::Vector<Section> cracked;
    for (const bool wide : {true, false}) {
        for (std::size_t index = 0; index < sections.size(); ++index) {
            const Section& section = sections[index];
            const auto relieves = [&](const Section& other) {
                return shareAPillar(other, section);
            };
            if (stresses[index] < std::max(worst * stress_tuning::kAsBad, 1.0) ||
                wide != (stresses[index] == worst) || std::ranges::any_of(cracked, relieves))
                continue;
            cracked.push_back(section);
            crack(section, wide ? crackWidthOf(section) : 1, throwX);
            structure.necks[section.neck].broken = true;
        }
    }
}

void Judgement::snapLoose(const Structure& structure, recycled::Vector<Section> sections,
                          int throwX) {
    recycled::Vector<Vec2> broken;
    for (const Neck& neck : structure.necks) {
        if (neck.broken) broken.push_back(neck.middle());
    }
    std::erase_if(sections, [&](const Section& section) {
        return section.total < stress_tuning::kSnapping ||
               structure.isHeld(structure.necks[section.neck]);
    });
    stableSort(sections, std::greater(), &Section::total);
    for (const Section& section : sections) {
        const Vec2 middle = centreOf(section.middle());
        const double shortest = stress_tuning::kShortestPiece + 2.0 * (section.end - section.first);
        if (std::ranges::any_of(broken, [&](Vec2 at) { return length(at - middle) < shortest; }))
            continue;
        crack(section, crackWidthOf(section), throwX);
        broken.push_back(middle);
    }
}

int Judgement::throwOf(const Structure& structure) const {
    double hardest = 0;
    for (const RigidBlock& block : structure.blocks) {
        for (const Point cell : structure.rimOf(block)) {
            const auto load = borne_.find(cell);
            if (load != borne_.end() && std::abs(load->second.x) > std::abs(hardest))
                hardest = load->second.x;
        }
    }
    constexpr double kLongest = stress_tuning::kLongestThrow;
    return static_cast<int>(std::clamp(hardest / kWaterWeight, -kLongest, kLongest));
}

void Judgement::crack(const Section& section, int width, int throwX) {
    const auto breaks = [&](int station) {
        const Point cell = cellOf(section.axis, station, (section.first + section.end) / 2);
        return map_.isTerrain(cell) && !map_.isGround(cell);
    };
    // It widens to either side in turn, but not into the ground.
    int low = section.station;
    int high = low + 1;
    for (int turn = 0; turn < 2 * width && high - low < width; ++turn) {
        if (turn % 2 == 0 && breaks(high)) ++high;
        if (turn % 2 == 1 && breaks(low - 1)) --low;
    }
    for (Section line = section; low < high; ++low) {
        line.station = low;
        forEachCellOf(line, [&](Point cell) {
            if (map_.isTerrain(cell) && !map_.isGround(cell) &&
                map_.cells.limitsOf(map_.cells.get(cell)).strength >= 0)
                cracks.push_back({cell, section.axis == Axis::Y ? throwX : 0});
        });
    }
}

void Judgement::breakUpLoose(const Structure& structure, int width, int throwX) {
    if (!piecesFall_) {
        for (int index = 0; const RigidBlock& block : structure.blocks) {
            const int own = index++;
            for (int y = block.box.y; y < block.box.y + block.box.height && !structure.held[own];
                 ++y) {
                for (int x = block.box.x; x < block.box.x + block.box.width; ++x) {
                    if (structure.blockAt({x, y}) == own) crack({Axis::Y, y, x, x + 1}, 1, throwX);
                }
            }
        }
        return;
    }
    // A wall that stayed whole would skate along, and go on holding back what burst it.
    const int spacing = (stress_tuning::kWidthsPerPiece * width + 7) / 8 * 8;
    for (const Neck& neck : structure.necks) {
        if (throwX == 0 || neck.axis != Axis::Y || !neck.judged || neck.station % spacing != 0 ||
            neck.broken || structure.isHeld(neck))
            continue;
        const auto load = borne_.find({neck.first, neck.station});
        if (load != borne_.end() && load->second.x != 0)
            crack({Axis::Y, neck.station, neck.first, neck.end}, 1, throwX);
    }
}

}  // namespace scree
