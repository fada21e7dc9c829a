#include "rigid/mass_scaling.hpp"

#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "base/disjoint_sets.hpp"
#include "base/sorting.hpp"
#include "rigid/by_id.hpp"
#include "rigid/tuning.hpp"

namespace scree {
namespace {

double glideOf(const RigidBody& body) {
    return length(body.motion.velocity) * kTickSeconds;
}

bool isMoving(const RigidBody& body) {
    return body.movable() && glideOf(body) > kSlowTravel;
}

/// Half the length of a rod with a body's mass and inertia.
double rodRadiusOf(const RigidBody& body) {
    return std::sqrt(3 * body.massData.inertia / body.massData.mass);
}

bool mayStrike(const RigidBody& bullet, const RigidBody& link) {
    return length(bullet.motion.position - link.motion.position) <
           rodRadiusOf(bullet) + rodRadiusOf(link) + glideOf(bullet);
}

/// A rod of mass m and length L under a tension T wags at √(12 T / m L), and steps of t follow that
/// only up to 2 / t. A lighter link is flung about. The limit is for joints that pull against each
/// other, whose tension grows with the mass.
double leastStableMass(const RigidBody& link, double tension) {
    return std::min(3 * tension * kTickSeconds * kTickSeconds / (2 * rodRadiusOf(link)),
                    kMostSteadying * link.massData.mass);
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

Linkage findLinkage(const Neighbourhood& given) {
    Linkage found{.jointed = recycled::Vector<bool>(given.bodies.size())};
    recycled::Vector<double> greatest(given.bodies.size());
    recycled::Vector<double>& strains = found.strains;
    strains.resize(given.bodies.size());
    for (const Joint* joint : given.joints) {
        const std::size_t first = indexById(given.bodies, joint->ends[0].body, &RigidBody::id);
        for (const JointEnd& end : joint->ends) {
            if (end.body == kNoBody) continue;
            const std::size_t index = indexById(given.bodies, end.body, &RigidBody::id);
            strains[index] = std::max(strains[index], std::min(greatest[index], joint->strain));
            greatest[index] = std::max(greatest[index], joint->strain);
            found.ties.push_back({first, index});
            found.jointed[index] = true;
        }
    }
    for (std::size_t index = 0; index < strains.size(); ++index) {
        if (strains[index] > kTaut * length(given.bodies[index]->external.force))
            found.taut.push_back(index);
    }
    return found;
}

bool meetsTautLink(std::span<RigidBody* const> bodies, std::size_t index, const Linkage& linkage) {
    const RigidBody& body = *bodies[index];
    const auto near = [&](std::size_t link) { return mayStrike(body, *bodies[link]); };
    return !linkage.taut.empty() && !linkage.jointed[index] && isMoving(body) &&
           body.pieces.size() <= kMostBulletPieces && std::ranges::any_of(linkage.taut, near);
}

recycled::Vector<double> findScaledMasses(std::span<RigidBody* const> bodies,
                                          recycled::Vector<ContactLoad> contactLoads,
                                          const Linkage& linkage) {
    radixSort(contactLoads, [](const ContactLoad& load) { return static_cast<int>(load.body); });
    recycled::Vector<double> least = findSqueezedMasses(bodies, contactLoads);

    DisjointSets chains;
    chains.reset(bodies.size());
    for (const Tie tie : linkage.ties) chains.join(tie.first, tie.second);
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
    for (const std::size_t link : linkage.taut)
        need(link, leastStableMass(*bodies[link], linkage.strains[link]));
    // Joints pass a blow on too slowly, and in a sweep not at all. So a taut link must stop a fast
    // body by its own inertia.
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const RigidBody& bullet = *bodies[index];
        if (!isMoving(bullet)) continue;
        for (const std::size_t link : linkage.taut) {
            if (chains.find(link) != chains.find(index) && mayStrike(bullet, *bodies[link]))
                need(link, kStoppingRatio * bullet.massData.mass);
        }
    }
    for (const std::size_t link : linkage.taut)
        least[link] = std::max(least[link], needed[chains.find(link)]);
    return least;
}

}  // namespace scree
