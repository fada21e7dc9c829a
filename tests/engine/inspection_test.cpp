// What a tool can ask of a world.
#include <gmock/gmock.h>

#include "base/rect.hpp"
#include "base/vec2.hpp"
#include "engine/worlds.hpp"

namespace scree::test {
namespace {

TEST(Inspection, AwakeRectsHoldWhatMovesAndEndWithIt) {
    Box box(200, 150);
    box.place("sand", {100, 10, 4, 4}).run(3);
    const std::vector<Rect> rects = box.world.awakeRects();
    int inside = 0;
    for (const Rect rect : rects) inside += box.count("sand", rect);
    EXPECT_EQ(inside, 16);
    EXPECT_THAT(rects, testing::Each(testing::Field(&Rect::height, testing::Lt(64))));
    ASSERT_TRUE(box.settle(600));
    EXPECT_THAT(box.world.awakeRects(), testing::IsEmpty());
}

TEST(Inspection, FlowsTellWhatRemains) {
    Box box(64, 64);
    const FlowId source = *box.world.addSource({{10, 0, 8, 1}, box.id("sand"), 60, 100});
    const FlowId drain = *box.world.addDrain({{50, 60, 40, 40}});
    const std::vector<FlowState> flows = box.run(30).world.flows();
    ASSERT_EQ(flows.size(), 2);
    EXPECT_EQ(flows[0].id, source);
    EXPECT_EQ(flows[0].def.total, 100 - box.count("sand"));
    EXPECT_EQ(flows[1].id, drain);
    EXPECT_TRUE(flows[1].drains);
    EXPECT_EQ(flows[1].def.rect, (Rect{50, 60, 14, 4}));
}

TEST(Inspection, AJointsEndsFollowItsBodies) {
    Box box(200, 200);
    const BodyId bob = box.add("iron", Rect{140, 40, 8, 8});
    const JointId rope = box.join({.kind = JointKind::Rope, .first = bob, .at = {100, 44}});
    const std::vector<JointState> joints = box.run(20).world.joints();
    ASSERT_EQ(joints.size(), 1);
    EXPECT_EQ(joints[0].id, rope);
    EXPECT_EQ(joints[0].second, BodyId{});
    EXPECT_EQ(joints[0].to, (Vec2{100, 44}));
    EXPECT_LT(length(joints[0].from - box.body(bob).position), 1e-6);
}

TEST(Inspection, ASnapshotWeighsWhatItDoesNotShare) {
    constexpr std::size_t kChunkBytes = std::size_t{5} * 64 * 64;
    Box box(640, 64);
    for (int chunk = 0; chunk < 10; ++chunk) box.place("wall", {chunk * 64 + 30, 30, 2, 2});
    const Snapshot first = box.run(200).world.snapshot();
    const Snapshot second = box.place("wall", {20, 20, 2, 2}).run(5).world.snapshot();
    EXPECT_NEAR(static_cast<double>(first.bytesApartFrom({})) / kChunkBytes, 11.5, 1.5)
        << "ten chunks, and the materials";
    EXPECT_EQ(second.bytesApartFrom(first) / kChunkBytes, 1);
    EXPECT_EQ(first.bytesApartFrom(first), 0);
    EXPECT_EQ(Snapshot().bytesApartFrom(first), 0);
}

}  // namespace
}  // namespace scree::test
