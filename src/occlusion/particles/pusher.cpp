// Seen from the mesh, it is the particle that has moved: from where the mesh would have carried it,
// to where it is. That path is cast against the mesh alone.
#include "occlusion/particles/pusher.hpp"

#include <algorithm>

#include "occlusion/tuning.hpp"

namespace scree::occlusion {
namespace {

/// Texels. Well above rounding, since the mesh is drawn afresh in each place.
constexpr double kPushSkin = 1.0 / 64;

/// Returns the transform that takes each point of a mesh from where it was to where it is. A mesh
/// that was scaled flat has none.
std::optional<Transform> carrying(const Transform& was, const Transform& is) {
    const double volume = dot(was.x, cross(was.y, was.z));
    if (std::abs(volume) < 1e-30) return std::nullopt;
    const auto turn = [&](Vec3 a) {
        return (is.x * dot(a, cross(was.y, was.z)) + is.y * dot(a, cross(was.z, was.x)) +
                is.z * dot(a, cross(was.x, was.y))) *
               (1 / volume);
    };
    return Transform{turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1}),
                     is.origin - turn(was.origin)};
}

/// Returns whether the particle survives. `carried` is how far the mesh has moved there, in metres.
bool push(Mote& mote, MeshId mesh, Vec3 carried, const Surroundings& around, Outcome& outcome) {
    const Sweep& sweep = around.sweep;
    const MapFrame& frame = sweep.map.frame;
    const Vec3 here = apply(sweep.toMap, widen(mote.position));
    const Vec3 ahead = here + frame.axes.toLocal(carried) * (1 / frame.texel);
    const std::optional<Contact> contact =
        cast(sweep.map, ahead, here, sweep.margin, {.only = mesh});
    if (!contact) return true;

    const Vec3 pushed =
        between(ahead, here, contact->share) + contact->lift + contact->normal * kPushSkin;
    // Another mesh may be in the way. The particle then slides along that, as on a floor.
    Vec3 reached = pushed;
    if (std::optional<Contact> other = cast(sweep.map, here, pushed, sweep.margin, {.but = mesh})) {
        const Vec3 stop = findRestart(sweep.map, here, pushed, sweep.margin, kPushSkin, *other);
        reached = stop + flatten(pushed - stop, other->normal);
        const bool crushed = dot(pushed - reached, contact->normal) > kPushSkin ||
                             cast(sweep.map, stop, reached, sweep.margin, {.but = mesh});
        if (crushed) return false;
    }
    const Vec3 position = widen(mote.position) + frame.axes.toWorld(reached - here) * frame.texel;
    mote.position = narrow(position);
    const Hit hit{around.origin + position, frame.axes.toWorld(contact->normal), 0, mesh};
    return strike(mote, hit, carried * (1 / around.seconds), around, outcome);
}

}  // namespace

void pushParticles(Pool& pool, const Meshes& meshes, const MeshMoves& moves,
                   const Surroundings& around, Outcome& outcome) {
    const double reach = around.def.margin + 2 * around.sweep.map.frame.texel;
    for (const auto& [id, was] : moves) {
        const auto found = meshes.find(id);
        if (found == meshes.end() || (found->second.def.layers & around.def.layers) == 0) continue;
        const PlacedMesh& mesh = found->second;
        const std::optional<Transform> carry = carrying(was, mesh.def.transform);
        if (!carry) continue;
        Box swept = mesh.ownBounds.transformed(was);
        swept.add(mesh.bounds().low);
        swept.add(mesh.bounds().high);
        // From the end, so that what fills a gap has had its turn.
        for (std::size_t index = pool.size(); index-- > 0;) {
            const Vec3 position = around.origin + widen(pool.positionAt(index));
            if (!swept.isNear(position, reach)) continue;
            const Vec3 carried = apply(*carry, position) - position;
            if (carried == Vec3{} || length(carried) > kFastestPush * around.seconds) continue;
            Mote mote = pool.get(index);
            push(mote, id, carried, around, outcome) ? pool.set(index, mote) : pool.remove(index);
        }
    }
}

}  // namespace scree::occlusion
