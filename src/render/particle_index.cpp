#include "render/particle_index.hpp"

#include <numeric>

namespace scree {

void ParticleIndex::update(const Particles& particles) {
    if (revision_ == particles.revision()) return;
    const std::span<const Particle> flying = particles.flying();
    sorted_.resize(flying.size());
    starts_.fill(0);
    for (const Particle& particle : flying) ++starts_[bucketOf(chunkOf(particle.cell))];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto index = static_cast<std::uint32_t>(flying.size()); index-- > 0;)
        sorted_[--starts_[bucketOf(chunkOf(flying[index].cell))]] = index;
    revision_ = particles.revision();
}

}  // namespace scree
