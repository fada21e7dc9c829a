// How much memory a snapshot holds.
#include "world/moment.hpp"

#include "base/footprint.hpp"

namespace scree {
namespace {

std::size_t bytesOf(const auto&... containers) {
    return (... + footprintOf(containers));
}

std::size_t weighChunk(const ChunkImage& image, const ChunkImage* other) {
    const auto plane = [&](auto member) {
        const auto& own = image.*member;
        if (!own || (other != nullptr && other->*member == own)) return std::size_t{0};
        return sharedFootprint<std::remove_cvref_t<decltype(*own)>>();
    };
    return plane(&ChunkImage::cells) + plane(&ChunkImage::heat) + plane(&ChunkImage::art);
}

std::size_t weighBody(const Body& body, const Body* other) {
    std::size_t bytes = bytesOf(body.pixels.materials, body.pixels.heat, body.pixels.art,
                                body.shape.cells, body.pieces, body.impulses, body.bearings,
                                body.stamp.rows, body.stamp.hidden, body.cellLoads);
    bytes += bytesOf(body.name, body.neighbours, body.contactForces, body.probes, body.joints);
    for (const std::vector<Probe>& outline : body.probes) bytes += bytesOf(outline);
    const std::shared_ptr<const Topology>& topology = body.pixels.knownTopology;
    if (topology && (other == nullptr || other->pixels.knownTopology != topology)) {
        bytes += sharedFootprint<Topology>() +
                 bytesOf(topology->cavities, topology->pinches, topology->cavityOfPixel);
    }
    return bytes;
}

std::size_t weighEdit(const Edit& edit) {
    const Shape* shape = nullptr;
    if (const auto* placement = std::get_if<PlaceDef>(&edit)) shape = &placement->shape;
    if (const auto* body = std::get_if<NewBody>(&edit)) shape = &body->def.shape;
    const auto* stencil = std::get_if<Stencil>(shape);
    return stencil != nullptr
               ? bytesOf(stencil->materials, stencil->art, stencil->temperatures, stencil->crumbs)
               : 0;
}

}  // namespace

std::size_t Snapshot::bytesApartFrom(const Snapshot& other) const {
    if (!moment_ || moment_ == other.moment_) return 0;
    const Moment& own = *moment_;
    const std::shared_ptr<const Moment> theirs =
        other.moment_ ? other.moment_ : std::make_shared<Moment>();
    std::size_t bytes =
        sharedFootprint<Moment>() + heapFootprint(own.events.published().size_bytes());
    bytes +=
        bytesOf(own.records) +
        bytesOf(own.bodies.joints, own.bodies.disturbed, own.bodies.damaged, own.scheduled) +
        bytesOf(own.particles.flying, own.particles.waiting, own.wakes, own.flows, own.sensors);
    bytes += bytesOf(own.field.chunks, own.field.stirred);
    if (own.field.chunks != theirs->field.chunks) bytes += own.field.footprintOfChunks();
    for (const auto& [tick, edit] : own.scheduled) bytes += weighEdit(edit);
    if (own.materials != theirs->materials)
        bytes += bytesOf(own.materials->materials, own.materials->reactions);
    const auto nothing = [](const Loads::Row&, const Loads::Row*) { return std::size_t{0}; };
    return bytes + History<ChunkImage>::bytesApart(own.chunks, theirs->chunks, weighChunk) +
           History<Loads::Row>::bytesApart(own.loads, theirs->loads, nothing) +
           History<Body>::bytesApart(own.bodies.bodies, theirs->bodies.bodies, weighBody);
}

}  // namespace scree
