#include "scenes.hpp"

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <utility>

#include <scree/files.hpp>

namespace scree::bench {
namespace {

/// The cells of one material. Later layers cover earlier ones.
struct Layer {
    std::string_view material;
    std::function<bool(int x, int y)> covers;
};

/// White noise from 0 to 255. It ignores the world's seed, so that other engines can be given the
/// very same cells.
std::uint32_t noise(std::uint32_t x, std::uint32_t y) {
    const std::uint32_t position = (x * 73856093U) ^ (y * 19349663U);
    return (position * 2654435761U) >> 24;
}

/// Covers `share` / 256 of the upper half. A thinner cloud lies wholly within a thicker one.
Layer cloud(std::string_view material, const Setup& setup, std::uint32_t share) {
    return {material, [=](int x, int y) { return y < setup.height / 2 && noise(x, y) < share; }};
}

Layer below(std::string_view material, int top) {
    return {material, [top](int /*x*/, int y) { return y >= top; }};
}

Result<World> walledRoom(const Setup& setup, std::initializer_list<Layer> layers) {
    Result<World> world = emptyWorld(setup);
    if (!world) return world;
    const Result<MaterialId> wall = world->findMaterial("wall");
    if (!wall) return wall.error();

    constexpr int kWall = 8;
    Stencil cells{.rect = {0, 0, setup.width, setup.height}};
    cells.materials.assign(static_cast<std::size_t>(setup.width) * setup.height, *wall);
    const auto draw = [&](MaterialId material, const std::function<bool(int, int)>& covers) {
        for (int y = kWall; y < setup.height - kWall; ++y) {
            for (int x = kWall; x < setup.width - kWall; ++x) {
                if (covers(x, y)) cells.materials[y * setup.width + x] = material;
            }
        }
    };
    draw(kEmpty, [](int /*x*/, int /*y*/) { return true; });
    for (const Layer& layer : layers) {
        const Result<MaterialId> material = world->findMaterial(layer.material);
        if (!material) return material.error();
        draw(*material, layer.covers);
    }
    if (const Status placed = world->place({.shape = std::move(cells)}); !placed)
        return placed.error();
    return world;
}

/// `rate` is in cells a second.
Result<World> fedLake(const Setup& setup, double rate) {
    Result<World> world = walledRoom(setup, {below("water", setup.height - 208)});
    if (!world) return world;
    const Result<MaterialId> water = world->findMaterial("water");
    if (!water) return water.error();
    while (!world->atRest()) world->step();
    const Result<FlowId> tap =
        world->addSource({.rect = {setup.width / 2, 16, 4, 1}, .material = *water, .rate = rate});
    if (!tap) return tap.error();
    return world;
}

}  // namespace

Execution executionOn(int threads) {
    const char* isa = std::getenv("SCREE_ISA");
    return {threads, isa != nullptr ? isa : ""};
}

Result<World> emptyWorld(const Setup& setup) {
    MaterialSet set = builtinMaterials();
    for (int copied = 0; std::ssize(set.materials) < setup.materials; ++copied) {
        MaterialDef copy = set.materials[copied];
        copy.name = "copy_" + std::to_string(copied);
        set.materials.push_back(std::move(copy));
    }
    return World::create({.bounds = Rect{0, 0, setup.width, setup.height},
                          .detach = setup.detach,
                          .momentum = setup.momentum},
                         std::move(set), executionOn(setup.threads));
}

Result<World> sandRain(const Setup& setup) {
    return walledRoom(setup, {cloud("sand", setup, 128)});
}

Result<World> damBreak(const Setup& setup) {
    return walledRoom(setup, {{"water", [](int x, int /*y*/) { return x < 208; }}});
}

Result<World> mixed(const Setup& setup) {
    const auto isPeg = [&](int x, int y) {
        const bool inBand = y >= setup.height * 7 / 12 && y < setup.height * 5 / 6;
        return inBand && x % 48 < 8 && y % 32 < 8;
    };
    return walledRoom(setup, {cloud("oil", setup, 160),
                              cloud("water", setup, 128),
                              cloud("sand", setup, 64),
                              {"wall", isPeg}});
}

Result<World> burn(const Setup& setup) {
    constexpr int kPostTop = 200;
    const auto isPost = [](int x, int y) { return y >= kPostTop && x % 32 < 16; };
    const auto isFlame = [](int /*x*/, int y) { return y == kPostTop - 1; };
    return walledRoom(setup, {below("oil", 340), {"wood", isPost}, {"fire", isFlame}});
}

Result<World> atRest(const Setup& setup) {
    return walledRoom(setup, {below("water", 200), below("sand", 280)});
}

Result<World> pour(const Setup& setup) {
    Result<World> world = emptyWorld(setup);
    if (!world) return world;
    const Result<MaterialId> wall = world->findMaterial("wall");
    if (!wall) return wall.error();
    const Result<MaterialId> sand = world->findMaterial("sand");
    if (!sand) return sand.error();

    const Status shelf = world->place({.shape = Rect{0, 256, 256, 4}, .material = *wall});
    if (!shelf) return shelf.error();
    const Result<FlowId> spout =
        world->addSource({.rect = {126, 0, 4, 1}, .material = *sand, .rate = 200});
    if (!spout) return spout.error();
    return world;
}

Result<World> dripIntoLake(const Setup& setup) {
    return fedLake(setup, 1);
}

Result<World> streamIntoLake(const Setup& setup) {
    return fedLake(setup, 120);
}

}  // namespace scree::bench
