#include "casts/casts.hpp"

#include "base/vec2.hpp"
#include "casts/normal.hpp"
#include "casts/search.hpp"

namespace scree {
namespace {

Vec2 normalInside(const Path& path) {
    return path.travel() == Vec2{} ? Vec2{0, -1} : unit(Vec2{} - path.travel());
}

Vec2 normalAt(const Path& path, const Contact& contact, CastObstacles& obstacles) {
    if (contact.inside()) return normalInside(path);
    const Vec2 smooth = smoothNormal(contact.cell, contact.face, obstacles);
    return dot(smooth, path.travel()) < 0 ? smooth : cornerOf(contact.face);
}

}  // namespace

std::optional<CastHit> cast(const Grid& grid, const Bodies& bodies, const Path& path,
                            const CastFilter& filter, BlockCache& cache) {
    CastObstacles obstacles(grid, bodies, filter, cache);
    const std::optional<Contact> contact = firstContact(path, obstacles);
    if (!contact) return {};
    CastHit hit{contact->share, touchPoint(path, *contact), cornerOf(contact->face), contact->cell};
    if (!contains(grid.limits(), hit.cell)) return hit;

    const Cell cell = obstacles.at(hit.cell);
    hit.normal = normalAt(path, *contact, obstacles);
    hit.material = cell.id();
    if (const Body* body = cell.stamped() ? bodies.shownAt(hit.cell) : nullptr) hit.body = body->id;
    if (const Body* body =
            obstacles.stopsAsShown(cell, hit.cell) ? nullptr : obstacles.hiddenAt(hit.cell)) {
        hit.body = body->id;
        hit.material = body->pixels.at(body->pixelAt(hit.cell));
    }
    return hit;
}

std::optional<CastHit> castAt(Rect cells, const Path& path) {
    const std::optional<Contact> contact = meetRect(path, cells);
    if (!contact) return {};
    return CastHit{contact->share, touchPoint(path, *contact),
                   contact->inside() ? normalInside(path) : cornerOf(contact->face), contact->cell};
}

}  // namespace scree
