#include <algorithm>

#include <gmock/gmock.h>
#include <xxhash.h>

#include "engine/worlds.hpp"
#include "io/material_file.hpp"
#include "io/save_container.hpp"

namespace scree::test {
namespace {

using ::testing::HasSubstr;

/// Holds every kind of section.
Box busyBox(MaterialSet materials = builtins()) {
    Box box(WorldDef{.bounds = Rect{-64, 0, 150, 128}, .seed = 9, .ambient = 15},
            std::move(materials));
    box.place("stone", {-64, 64, 64, 64})
        .place("sand", {10, 0, 20, 20})
        .place("lava", {40, 100, 30, 28});
    const Stencil statue{
        {-30, 62, 2, 1}, {box.id("iron"), Stencil::kKeep}, {Color{9, 8, 7}, Color{}}};
    EXPECT_TRUE(box.world.place({statue}));
    EXPECT_TRUE(box.world.place({.shape = statue, .tick = 40}));
    EXPECT_TRUE(box.world.place({Disc{-40, 20, 5}, box.id("gravel"), 300, 50}));
    EXPECT_TRUE(box.world.addSource({{-50, 0, 3, 1}, box.id("ash"), 60, 100}));
    EXPECT_TRUE(box.world.addDrain({{80, 127, 4, 1}, box.id("oil")}));
    const BodyId raft = box.add("wood", Rect{-60, 30, 20, 4}, {.temperature = 60, .name = "raft"});
    box.join({.kind = JointKind::Rope, .first = raft, .at = {-55, 5}});
    box.add("brick", Rect{-20, 54, 8, 8});
    box.join({JointKind::Weld, box.add("glass", Disc{60, 20, 4}, {.tick = 30}), {}, {60, 20}});
    box.blast({.at = {20, 24}, .radius = 8, .tick = 18}).blast({.at = {20, 120}, .tick = 90});
    box.run(20);
    return box;
}

TEST(Saves, CarryScheduledEditsAndFlows) {
    Box box = busyBox();
    Box loaded(*decodeSave(encodeSave(box.world)));
    EXPECT_EQ(loaded.run(200).world.hash(), box.run(200).world.hash());
    EXPECT_EQ(loaded.count("ash"), 100U);
    EXPECT_EQ(loaded.count("gravel"), 81U);
}

TEST(Saves, OpenWhateverTheBuiltInListHasBecome) {
    MaterialSet older =
        builtinsWith("[materials.retired]\nstate = 'solid'\n[materials.sand]\nslope = 50");
    std::ranges::reverse(older.materials);
    Box box = busyBox(older);
    box.place("retired", {0, 40, 3, 3});
    Box loaded(*decodeSave(encodeSave(box.world)));
    EXPECT_EQ(loaded.count("retired"), 9U);
    EXPECT_EQ(loaded.count("sand"), 400U);
    EXPECT_EQ(loaded.run(100).world.hash(), box.run(100).world.hash());
}

TEST(Saves, Format1OpensWhole) {
    Result<World> world = loadWorld(FIXTURES "/format-1.scree");
    ASSERT_TRUE(world) << world.error().message;
    Box box(*std::move(world));
    EXPECT_EQ(box.world.tick(), 21U);
    EXPECT_EQ(box.world.def().bounds, (Rect{-64, 0, 150, 128}));
    EXPECT_EQ(box.world.def().ambient, 15);
    EXPECT_EQ(box.count("stone", {-64, 64, 64, 64}), 4096);
    EXPECT_EQ(box.count("sand"), 1600U);
    EXPECT_EQ(box.count("relic"), 2U);
    EXPECT_NEAR(box.temperature({85, 127}), 1200, 50);
    Color art;
    ASSERT_TRUE(box.world.render({-30, 62, 1, 1}, {&art, 1}));
    EXPECT_EQ(art, (Color{9, 8, 7}));

    const std::vector<BodyState> bodies = box.world.bodies();
    ASSERT_EQ(bodies.size(), 1U);
    EXPECT_EQ(bodies[0].name, "lamp");
    EXPECT_EQ(bodies[0].cells, 48);
    EXPECT_GT(box.temperature({-56, 33}), 50);
    EXPECT_TRUE(box.world.hasJoint(JointId{1}));
    EXPECT_GT(box.world.particleCount(), 20U);
    EXPECT_EQ(box.world.characters().at(0).box, (Rect{-21, 18, 2, 2}));

    // Its source and its scheduled edits, of every kind, are still to come.
    box.run(100);
    EXPECT_EQ(box.count("ash"), 100U);
    EXPECT_EQ(box.count("iron"), 2U);
    EXPECT_EQ(box.count("gravel"), 81U);
    EXPECT_EQ(box.count("wall"), 9U);
    EXPECT_EQ(box.count("ice", {70, 2, 10, 1}), 10);
    EXPECT_EQ(box.count("glass", {60, 10, 5, 5}), 25);
    EXPECT_EQ(box.count("brick", {-64, 20, 20, 25}), 48);
    EXPECT_LT(box.count("stone", {-64, 64, 64, 64}), 4096);
}

TEST(Saves, ALaterFormatIsRefusedByItsNumber) {
    std::vector<std::byte> save = encodeSave(Box(8, 8).world);
    save[kSaveSignature.size()] = std::byte{99};
    const std::size_t checked = save.size() - sizeof(XXH64_hash_t);
    const XXH64_hash_t checksum = XXH3_64bits(save.data(), checked);
    std::memcpy(&save[checked], &checksum, sizeof checksum);
    EXPECT_THAT(decodeSave(save).error().message, HasSubstr("format 99"));
}

TEST(Saves, AWorldAtRestOpensAtRest) {
    Box box(100, 100);
    ASSERT_TRUE(box.place("sand", {40, 40, 10, 10}).settle(500));
    EXPECT_TRUE(decodeSave(encodeSave(box.world))->atRest());
}

TEST(Saves, AnyCutOrFlippedBitIsRefused) {
    const std::vector<std::byte> good = encodeSave(busyBox().world);
    for (std::size_t at = 0; at < good.size(); at += at < 40 ? 1 : 97) {
        std::vector<std::byte> flipped = good;
        flipped[at] ^= std::byte{1} << at % 8;
        EXPECT_THAT(decodeSave(flipped).error().message, HasSubstr("damaged"));
        EXPECT_FALSE(decodeSave(std::span(good).first(at)));
    }
}

TEST(Saves, DamageUnderAGoodChecksumIsRefusedOrHarmless) {
    const Box box = busyBox();
    const std::string materials = writeMaterials(box.world.materials());
    Rolls rolls(1);
    int refused = 0;
    for (int attempt = 0; attempt < 150; ++attempt) {
        SaveWriter writer;
        writer.add(kMaterialsSection, std::as_bytes(std::span(materials)));
        const auto damage = [&](SectionTag tag, std::span<const std::byte> body) {
            std::vector<std::byte> bytes(body.begin(), body.end());
            if (rolls.below(8) == 0) {
                bytes[rolls.below(static_cast<std::uint32_t>(bytes.size()))] =
                    std::byte(rolls.next());
            }
            writer.add(tag, bytes);
        };
        saveState(Simulation::of(box.world), damage);
        Result<World> world = decodeSave(std::move(writer).finish());
        if (world) world->step();
        refused += world ? 0 : 1;
    }
    EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace scree::test
