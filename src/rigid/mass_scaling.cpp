#include "rigid/mass_scaling.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/disjoint_sets.hpp"
#include "base/sorting.hpp"
#include "rigid/solver.hpp"
#include "rigid/tuning.hpp"

namespace scree {
namespace {

double glideOf(const RigidBody& body) {
    return length(body.motion.velocity) * kTickSeconds;
}

bool mayStrike(const RigidBody& bullet, const RigidBody& link) {
    // Half the length of a rod with a body's mass and inertia.
    const auto radius = [](const MassData& data) {
        return std::sqrt(3 * data.inertia / data.mass);
    };
    return length(bullet.motion.position - link.motion.position) <
           radius(bullet.massData) + radius(link.massData) + glideOf(bullet);
}

// The least mass of each body that a heavy one presses against something else. The loads are
// sorted by body.
recycled::Vector<double> findSqueezedMasses(std::span<RigidBody* const> bodies,
                                            std::span<const ContactLoad> contactLoads) {
    recycled::Vector<double> least(bodies.size());
    for (auto first = contactLoads.begin(), end = first; first != contactLoads.end(); first = end) {
        end = std::find_if(first, contactLoads.end(),
                           [&](const ContactLoad& load) { return load.body != first->body; });
        for (const ContactLoad& heavy : std::span(first, end)) {
            double& own = least[heavy.body];
            if (heavy.mass <= kContactRatio * std::max(own, bodies[heavy.body]->massData.mass))
                continue;
            const auto opposes = [&](const ContactLoad& other) {
                return dot(other.normal, heavy.normal) < kOpposed;
            };
            if (std::any_of(first, end, opposes)) own = heavy.mass / kContactRatio;
        }
    }
    return least;
}

}  // namespace

recycled::Vector<double> findScaledMasses(std::span<RigidBody* const> bodies,
                                          recycled::Vector<ContactLoad> contactLoads,
                                          std::span<const Tie> ties,
                                          std::span<const double> strains) {
    SCREE_ASSERT(strains.size() == bodies.size());
    radixSort(contactLoads, [](const ContactLoad& load) { return static_cast<int>(load.body); });
    recycled::Vector<double> least = findSqueezedMasses(bodies, contactLoads);

    DisjointSets chains;
    chains.reset(bodies.size());
    for (const Tie tie : ties) chains.join(tie.first, tie.second);
    recycled::Vector<double> needed(bodies.size());  // By chain: the mass of a taut link.
    const auto need = [&](std::size_t link, double mass) {
        double& most = needed[chains.find(link)];
        most = std::max(most, mass);
    };
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (bodies[index]->movable()) need(index, bodies[index]->massData.mass / kChainRatio);
    }
    // Or the joints would pull a light link through what has landed on it.
    for (const ContactLoad& load : contactLoads) need(load.body, load.mass / kContactRatio);
    recycled::Vector<std::size_t> taut;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (strains[index] > kTaut * length(bodies[index]->external.force)) taut.push_back(index);
    }
    // Joints pass a blow on too slowly, and in a sweep not at all. So a taut link must stop a fast
    // body by its own inertia.
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const RigidBody& bullet = *bodies[index];
        if (!bullet.movable() || glideOf(bullet) <= kSlowTravel) continue;
        for (const std::size_t link : taut) {
            if (chains.find(link) != chains.find(index) && mayStrike(bullet, *bodies[link]))
                need(link, kStoppingRatio * bullet.massData.mass);
        }
    }
    for (const std::size_t link : taut)
        least[link] = std::max(least[link], needed[chains.find(link)]);
    return least;
}

}  // namespace scree
