// Rain falls on a hut. Prints a slice through the drops, in which the room stays dry.
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

#include <scree/occlusion.hpp>

namespace {

namespace occlusion = scree::occlusion;

constexpr int kColumns = 72, kRows = 18;
constexpr double kColumnsPerMetre = 6, kRowsPerMetre = 3;

// The ground, two walls and a pitched roof, as the lines (x, y, x, y) of a section in metres.
constexpr double kSection[][4] = {
    {-8, 0, 8, 0}, {-2, 0, -2, 2.7}, {2, 0, 2, 2.7}, {-3, 2, 0, 4}, {3, 2, 0, 4}};

/// Draws each line out along z.
occlusion::MeshDef hut() {
    occlusion::MeshDef mesh;
    for (const auto& [x0, y0, x1, y1] : kSection) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(),
                             {{x0, y0, -3}, {x1, y1, -3}, {x1, y1, 3}, {x0, y0, 3}});
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3})
            mesh.indices.push_back(first + corner);
    }
    return mesh;
}

void plot(std::vector<std::string>& picture, double x, double y, char mark) {
    const double column = std::floor(x * kColumnsPerMetre + kColumns / 2.0);
    const double row = kRows - 1 - std::floor(y * kRowsPerMetre);
    if (column < 0 || column >= kColumns || row < 0 || row >= kRows) return;
    picture[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] = mark;
}

}  // namespace

int main() try {
    occlusion::Scene scene = *occlusion::Scene::create();
    (void)*scene.addMesh(hut());
    const auto rain = *scene.addEmitter({.pose = {.position = {0, 8, 0}},
                                         .size = {12, 2},
                                         .rate = 1200,
                                         .speed = 9,
                                         .lifetime = 1.5,
                                         .response = occlusion::Response::Cull});
    for (int frame = 0; frame < 120; ++frame) scene.step(1.0 / 60).check();

    std::vector<occlusion::Particle> drops;
    scene.readParticles(rain, drops).check();
    std::vector<std::string> picture(kRows, std::string(kColumns, ' '));
    int indoors = 0;
    for (const occlusion::Particle& drop : drops) {
        plot(picture, drop.position[0], drop.position[1], '\'');
        if (std::abs(drop.position[0]) < 2 && drop.position[1] < 2.5) ++indoors;
    }
    for (const auto& [x0, y0, x1, y1] : kSection) {
        for (int i = 0; i <= 100; ++i) {
            plot(picture, std::lerp(x0, x1, i / 100.0), std::lerp(y0, y1, i / 100.0), '#');
        }
    }
    for (const std::string& row : picture) std::cout << row << '\n';
    std::cout << drops.size() << " drops, " << indoors << " indoors\n";
    return drops.empty() || indoors > 0 ? 1 : 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
