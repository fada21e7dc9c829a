// The members of Coupling that let chunks freeze and thaw.
#include "coupling/pass.hpp"

namespace scree {
namespace {

/// What is out of the grid, but belongs to a chunk.
struct LooseEnds {
    Particles::Records particles;
    std::vector<Loss> losses;
    Detonations detonations;
};

/// For each body whose stamp lies over any of some chunks, the cells of those chunks.
std::map<BodyId, std::vector<Rect>> findOverlaps(const Bodies& bodies,
                                                 std::span<const Point> chunks) {
    std::map<BodyId, std::vector<Rect>> overlaps;
    for (const Point chunk : chunks) {
        for (const Body* body : bodies.near(cellsOf(chunk))) {
            if (overlap(body->stamp.box(), cellsOf(chunk)))
                overlaps[body->id].push_back(cellsOf(chunk));
        }
    }
    return overlaps;
}

}  // namespace

void Coupling::withdrawStamps(std::span<const Point> chunks) {
    Pass pass(*this);
    for (const auto& [id, parts] : findOverlaps(bodies, chunks))
        pass.stamper.withdraw(*bodies.find(id), parts);
}

void Coupling::mendStamps(std::span<const Point> chunks) {
    Pass pass(*this);
    for (const auto& [id, parts] : findOverlaps(bodies, chunks))
        pass.stamper.mend(*bodies.find(id));
    pass.finish();
}

std::map<Point, ByteWriter, TopDown> Coupling::takeLooseEnds() {
    std::map<Point, LooseEnds, TopDown> ends;
    const Particles::Records taken = particles.takeFrozen();
    for (const auto list : {&Particles::Records::flying, &Particles::Records::waiting}) {
        for (const Particle& particle : taken.*list)
            (ends[chunkOf(particle.cell)].particles.*list).push_back(particle);
    }
    std::erase_if(losses_, [&](const Loss& loss) {
        const bool frozen = grid_.frozen(chunkOf(loss.cell));
        if (frozen) ends[chunkOf(loss.cell)].losses.push_back(loss);
        return frozen;
    });
    for (auto& [chunk, own] : detonations_.takeFrozen(grid_))
        ends[chunk].detonations = std::move(own);

    std::map<Point, ByteWriter, TopDown> written;
    for (const auto& [chunk, own] : ends) {
        ByteWriter& out = written[chunk];
        scree::write(own.particles.flying, out);
        scree::write(own.particles.waiting, out);
        out.putList(own.losses);
        own.detonations.write(out);
    }
    return written;
}

void Coupling::readLooseEnds(ByteReader& in) {
    LooseEnds ends{{readParticles(in, grid_), readParticles(in, grid_)}, readLosses(in)};
    ends.detonations.read(in, grid_);
    particles.readmit(ends.particles);
    losses_.insert(losses_.end(), ends.losses.begin(), ends.losses.end());
    detonations_.readmit(std::move(ends.detonations));
}

}  // namespace scree
