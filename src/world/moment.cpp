// How much memory a snapshot holds.
#include "world/moment.hpp"

namespace scree {
namespace {

template <class... Item, class... Allocator>
std::size_t bytesOf(const std::vector<Item, Allocator>&... lists) {
    return (... + (lists.capacity() * sizeof(Item)));
}

std::size_t weighChunk(const ChunkImage& image, const ChunkImage* other) {
    const auto plane = [&](auto member) {
        const auto& own = image.*member;
        return own && (other == nullptr || other->*member != own) ? sizeof(*own) : 0;
    };
    return plane(&ChunkImage::cells) + plane(&ChunkImage::heat) + plane(&ChunkImage::art);
}

std::size_t weighBody(const Body& body, const Body* /*other*/) {
    std::size_t bytes = bytesOf(body.pixels.materials, body.pixels.heat, body.pixels.art,
                                body.shape.cells, body.pieces, body.touches, body.footings,
                                body.stamp.rows, body.stamp.hidden, body.presses);
    for (const std::vector<Probe>& outline : body.probes) bytes += bytesOf(outline);
    return bytes;
}

std::size_t weighEdit(const Edit& edit) {
    const Shape* shape = nullptr;
    if (const auto* placement = std::get_if<PlaceDef>(&edit)) shape = &placement->shape;
    if (const auto* body = std::get_if<NewBody>(&edit)) shape = &body->def.shape;
    const auto* stencil = std::get_if<Stencil>(shape);
    return sizeof(Edit) + (stencil != nullptr ? bytesOf(stencil->materials, stencil->art) : 0);
}

}  // namespace

std::size_t Snapshot::bytesApartFrom(const Snapshot& other) const {
    if (!moment_ || moment_ == other.moment_) return 0;
    const Moment& own = *moment_;
    const std::shared_ptr<const Moment> theirs =
        other.moment_ ? other.moment_ : std::make_shared<Moment>();
    std::size_t bytes = sizeof(Moment) + own.records.bytes().size() +
                        own.events.published().size_bytes() +
                        own.bodies.joints.size() * sizeof(Joint) +
                        bytesOf(own.particles.flying, own.particles.waiting, own.wakes, own.flows);
    for (const auto& [tick, edit] : own.scheduled) bytes += weighEdit(edit);
    if (own.materials != theirs->materials)
        bytes += bytesOf(own.materials->materials, own.materials->reactions);
    const auto nothing = [](const Loads::Row&, const Loads::Row*) { return std::size_t{0}; };
    return bytes + History<ChunkImage>::bytesApart(own.chunks, theirs->chunks, weighChunk) +
           History<Loads::Row>::bytesApart(own.loads, theirs->loads, nothing) +
           History<Body>::bytesApart(own.bodies.bodies, theirs->bodies.bodies, weighBody);
}

}  // namespace scree
