#include "bodies/body.hpp"

namespace scree {
namespace {

std::vector<Probe> probesAlong(const Loop& outline) {
    std::vector<Probe> probes;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec2 from = cornerOf(outline[index]);
        const Vec2 side = cornerOf(outline[(index + 1) % outline.size()]) - from;
        const double cells = length(side);
        const Vec2 step{side.x / cells, side.y / cells};
        for (int cell = 0; cell < cells; ++cell)
            probes.push_back({from + step * (cell + 0.5), {step.y, -step.x}});
    }
    return probes;
}

}  // namespace

void Body::mesh() {
    Mesh made = meshMask(shape);
    pieces = std::move(made.pieces);
    probes.clear();
    for (const Loop& outline : made.outlines) probes.push_back(probesAlong(outline));
}

double Body::radius() const {
    const Vec2 far = pixels.size() - massData.centre;
    return length({std::max(massData.centre.x, far.x), std::max(massData.centre.y, far.y)});
}

}  // namespace scree
