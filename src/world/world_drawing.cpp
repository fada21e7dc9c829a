// The members of World that draw it.
#include <scree/world.hpp>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace scree {
namespace {

/// The last row needs no room beyond its own pixels.
Status validateRows(Rect rect, std::size_t stride, std::size_t size) {
    if (Status status = validateBuffer(rect, size); !status || area(rect) == 0) return status;
    const auto width = static_cast<std::size_t>(rect.width);
    if (stride < width)
        return Error{fmt::format("a stride of {} is less than the width, {}", stride, width)};
    if ((size - width) / stride >= static_cast<std::size_t>(rect.height - 1)) return {};
    return Error{
        fmt::format("a buffer of {} entries is too short for {}×{} cells with a stride of {}", size,
                    rect.width, rect.height, stride)};
}

/// The heat of each pixel. For those that show, the grid has the latest.
std::vector<Heat> heatOf(const Body& body, const Grid& grid) {
    const Pixels& pixels = body.pixels;
    std::vector<Heat> heat = pixels.heat;
    heat.resize(pixels.materials.size());
    CellReader cells(grid);
    body.stamp.forEachCell(body.stamp.box(), [&](Point cell) {
        const Point pixel = body.pixelAt(cell);
        if (!contains(pixels.box(), pixel)) return;
        const HeatRow* row = cells.heatRow(cell);
        heat[pixels.index(pixel)] = row != nullptr ? (*row)[cell.x & kChunkLast] : Heat{0};
    });
    return heat;
}

}  // namespace

Status World::render(Rect rect, std::span<Color> out, const RenderOptions& options) const {
    const StandardFloats floats;
    const std::span<std::uint8_t> glow = options.glow;
    const std::size_t stride = options.stride != 0 ? options.stride : rect.width;
    std::size_t size = out.size();
    for (const std::span<std::uint8_t> plane : {glow, options.opacity})
        size = plane.empty() ? size : std::min(size, plane.size());
    if (Status status = validateRows(rect, stride, size); !status) return status;
    const Particles* particles = options.particles ? &simulation_->particles : nullptr;
    const Canvas canvas{rect, stride, out, glow};
    simulation_->renderer.render(simulation_->grid, particles, options.bodies, canvas);
    if (!options.opacity.empty())
        simulation_->renderer.renderOpacity(simulation_->grid, canvas, options.opacity);
    return {};
}

std::vector<ParticleState> World::particles() const {
    const StandardFloats floats;
    const std::span<const Particle> flying = simulation_->particles.flying();
    std::vector<ParticleState> states;
    states.reserve(flying.size());
    for (const Particle& particle : flying) {
        const auto [color, glow] = simulation_->renderer.pixelOf(particle);
        states.push_back({cornerOf(particle.cell) + cornerOf(particle.within) * (1.0 / kFlightUnit),
                          cornerOf(particle.velocity) * (double{kTicksPerSecond} / kFlightUnit),
                          particle.matter.cell.id(), color, glow});
    }
    return states;
}

Result<BodyPicture> World::renderBody(BodyId id) const {
    const StandardFloats floats;
    const Body* found = Simulation::of(*this).bodies.find(id);
    if (found == nullptr) return body(id).error();
    const Pixels& pixels = found->pixels;
    const std::vector<Heat> heat = heatOf(*found, simulation_->grid);
    BodyPicture picture{pixels.width,
                        pixels.height,
                        found->massData.centre,
                        std::vector(heat.size(), Pixel{}.color),
                        std::vector<std::uint8_t>(heat.size()),
                        found->origin};
    std::vector<int> depths(pixels.width);
    pixels.forEach([&](Point pixel, MaterialId material) {
        int& depth = depths[pixel.x];
        depth = pixels.at({pixel.x, pixel.y - 1}) == kEmpty ? 0 : std::min(depth + 1, kLitDepth);
        const std::size_t index = pixels.index(pixel);
        const Pixel shaded = shade(simulation_->renderer.look(material),
                                   simulation_->materials.stampedCell(material), heat[index], depth,
                                   {grainAt(grain(), pixels.drawnAt + pixel), pixels.artAt(pixel)});
        picture.pixels[index] = shaded.color;
        picture.glow[index] = shaded.glow;
    });
    return picture;
}

}  // namespace scree
