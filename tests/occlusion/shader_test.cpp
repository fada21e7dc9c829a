// Runs shaders/scree_occlusion.glsl, and compares it with the library particle by particle.
#include <fstream>
#include <iostream>
#include <sstream>

#include <gtest/gtest.h>

#include "occlusion/gpu.hpp"
#include "occlusion/support.hpp"

namespace scree::occlusion::test {
namespace {

constexpr const char* kMain = R"(
uniform highp sampler2D map;
layout(location = 0) in vec4 fromAndMargin;
layout(location = 1) in vec4 to;
out vec4 first;
out vec4 second;
out vec4 third;
void main() {
    ScreeHit hit;
    bool hits = screeCast(map, fromAndMargin.xyz, to.xyz, fromAndMargin.w, hit);
    first = vec4(hit.point, hits);
    second = vec4(hit.normal, hit.onSurface);
    third = vec4(hit.restart, screeSheltered(map, to.xyz));
    gl_Position = vec4(0);
}
)";

std::string shaderSource() {
    std::ostringstream text;
    text << std::ifstream(SHADERS "/scree_occlusion.glsl").rdbuf() << kMain;
    return text.str();
}

Vec3 vectorOf(const Vec4& values) {
    return {values[0], values[1], values[2]};
}

Vec4 inFloats(Vec3 vector, double last = 0) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z), static_cast<float>(last)};
}

struct Tally {
    int steps = 0;
    int hits = 0;
    int sheltered = 0;
    int differing = 0;
};

/// The next step of each live particle, and as many steps from anywhere, inside shelter too.
void compare(const Gpu& gpu, Shower& shower, double margin, Vec3 origin, Rolls& rolls,
             Tally& tally) {
    std::vector<Particle> particles;
    must(shower.scene.readParticles(shower.emitter, particles, origin));
    std::vector<Gpu::Input> inputs;
    for (const Particle& particle : particles) {
        const Vec3 place = positionOf(particle);
        inputs.push_back({inFloats(place, margin), inFloats(place + velocityOf(particle) * 0.1)});
        inputs.push_back(
            {inFloats(randomPoint(rolls, 6), margin), inFloats(randomPoint(rolls, 2))});
    }
    const std::vector<Gpu::Output> outputs =
        gpu.run(must(shower.scene.exportMap(shower.emitter, origin)), inputs);

    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const Vec3 to = origin + vectorOf(inputs[index][1]);
        const std::optional<CastHit> hit = shower.cast(origin + vectorOf(inputs[index][0]), to);
        const auto& [point, normal, restart] = outputs[index];
        bool same = hit.has_value() == (point[3] != 0) && shower.sheltered(to) == (restart[3] != 0);
        if (same && hit) {
            same = length(origin + vectorOf(point) - hit->point) < 1e-3 &&
                   length(vectorOf(normal) - hit->normal) < 1e-3 &&

                   hit->onSurface == (normal[3] != 0);
        }
        // Far out, the library leaves more room for a host's rounding than the shader needs.
        if (hit && origin == Vec3{}) same = same && length(vectorOf(restart) - hit->restart) < 1e-3;
        ++tally.steps;
        tally.hits += hit ? 1 : 0;
        tally.sheltered += restart[3] != 0 ? 1 : 0;
        tally.differing += same ? 0 : 1;
    }
}

class Shader : public testing::TestWithParam<const char*> {};

TEST_P(Shader, AgreesWithTheLibraryParticleByParticle) {
    Gpu gpu;
    gpu.useShader(GetParam(), shaderSource());
    Rolls rolls(1);
    Tally tally;
    for (int round = 0; round < 8; ++round) {
        const Vec3 origin = round < 6 ? Vec3{} : Vec3{1e6, 5000, -3e5};
        std::vector<MeshDef> meshes = clutter(rolls, 12);
        for (MeshDef& mesh : meshes) mesh.transform.origin = origin;
        EmitterDef def = rain(3000, Response::Bounce);
        if (round % 4 >= 2) def.pose.direction = unit(randomPoint(rolls, 1));
        def.pose.position = origin - def.pose.direction * 5;
        def.size = {4, 4};
        def.spread = 0.2;
        def.speedJitter = 0.5;
        def.margin = round % 3 == 0 ? 0 : 0.04;
        def.map.mode = round % 2 == 0 ? Mode::Occlude : Mode::Collide;
        Shower shower(meshes, def);
        shower.run(0.25);
        compare(gpu, shower, def.margin, origin, rolls, tally);
    }
    std::cout << gpu.renderer() << ": " << tally.differing << " of " << tally.steps << " differ\n";
    EXPECT_GT(tally.hits, tally.steps / 4);
    EXPECT_GT(tally.sheltered, tally.steps / 10);
    // The shader has floats for the library's doubles, so a step that grazes an edge may differ.
    EXPECT_LE(tally.differing, tally.steps / 1000);
}

TEST_P(Shader, ABounceFromItsRestartGetsAway) {
    Gpu gpu;
    gpu.useShader(GetParam(), shaderSource());
    Shower shower({turned(ground(), {1, 0, 2}, 0.4)}, rain(0));
    const MapTexture texture = must(shower.scene.exportMap(shower.emitter));
    Rolls rolls(2);
    std::vector<Gpu::Input> inputs(1000);
    for (Gpu::Input& input : inputs) {
        const Vec3 place = randomPoint(rolls, 3);
        input = {inFloats(place + Vec3{0, 6, 0}, 0.04), inFloats(place - Vec3{0, 6, 0})};
    }
    const std::vector<Gpu::Output> hits = gpu.run(texture, inputs);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        const auto& [point, normal, restart] = hits[index];
        ASSERT_EQ(point[3], 1);
        EXPECT_NEAR(dot(vectorOf(restart) - vectorOf(point), vectorOf(normal)), 0.0005, 0.0004);
        inputs[index] = {inFloats(vectorOf(restart), 0.04),
                         inFloats(vectorOf(restart) + vectorOf(normal))};
    }
    for (const Gpu::Output& onward : gpu.run(texture, inputs)) EXPECT_EQ(onward[0][3], 0);
}

INSTANTIATE_TEST_SUITE_P(Glsl, Shader, testing::Values("330 core", "300 es"));

}  // namespace
}  // namespace scree::occlusion::test
