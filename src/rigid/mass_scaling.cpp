#include "rigid/mass_scaling.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/disjoint_sets.hpp"
#include "base/sorting.hpp"
#include "rigid/tuning.hpp"

namespace scree {

recycled::Vector<double> findScaledMasses(std::span<RigidBody* const> bodies,
                                          recycled::Vector<ContactLoad> contactLoads,
                                          std::span<const Tie> ties,
                                          std::span<const double> strains) {
    SCREE_ASSERT(strains.size() == bodies.size());
    recycled::Vector<double> least(bodies.size());
    radixSort(contactLoads, [](const ContactLoad& load) { return static_cast<int>(load.body); });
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

    DisjointSets chains;
    chains.reset(bodies.size());
    for (const Tie tie : ties) chains.join(tie.first, tie.second);
    recycled::Vector<double> heaviest(bodies.size());
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        double& most = heaviest[chains.find(index)];
        if (bodies[index]->movable()) most = std::max(most, bodies[index]->massData.mass);
    }
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        if (strains[index] <= kTaut * length(bodies[index]->external.force)) continue;
        least[index] = std::max(least[index], heaviest[chains.find(index)] / kChainRatio);
    }
    return least;
}

}  // namespace scree
