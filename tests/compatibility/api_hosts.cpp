// An engine that hosts Scree, which later releases must keep compiling and working.
#include <algorithm>
#include <array>
#include <exception>
#include <iostream>

#include <scree/files.hpp>

int main() try {
    scree::LoadOptions options;
    options.materials = scree::builtinMaterials();
    options.reader = [](const std::filesystem::path& /*file*/) -> scree::Result<std::string> {
        return std::string(
            "[world]\nsize = [60, 20]\n[[place]]\nmaterial = 'wood'\nrect = [0, 10, 40, 2]");
    };
    scree::World world = *scree::loadWorld("level.toml", options);
    const scree::FlowId source = *world.addSource(
        {.rect = {50, 0, 1, 1}, .material = *world.findMaterial("sand"), .rate = 1});
    world.moveFlow(source, {55, 0, 1, 1}).check();
    const std::array data{std::byte{7}};
    world.setGameData(data).check();
    const scree::World opened = *scree::decodeSave(scree::encodeSave(world));

    float stress = 0;
    scree::Obstacle obstacle{};
    opened.readStresses({0, 10, 1, 1}, {&stress, 1}).check();
    opened.readObstacles({0, 10, 1, 1}, {&obstacle, 1}).check();
    const bool right = std::ranges::equal(opened.gameData(), data) &&
                       opened.flows()[0].def.rect.x == 55 && stress > 0 &&
                       obstacle == scree::Obstacle::Blocks &&
                       !opened.obstaclePolygons({0, 5, 50, 10})->empty();
    return right ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
