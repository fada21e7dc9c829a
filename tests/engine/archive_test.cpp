// State is described once, and can grow without a new format.
#include "base/archive.hpp"

#include <gmock/gmock.h>

#include "engine/worlds.hpp"
#include "world/subsystems.hpp"

namespace scree::test {
namespace {

using testing::HasSubstr;

struct OldSpring {
    int id = 0;
    double rate = 1;
};

/// The same record, in a later version.
struct NewSpring {
    int id = 0;
    double damping = 0.5;
    double rate = 1;
    bool operator==(const NewSpring&) const = default;
};

void transfer(Archive& archive, OldSpring& spring) {
    archive.fields<OldSpring>(spring.id, within(spring.rate, 0, 100));
}

void transfer(Archive& archive, NewSpring& spring) {
    archive.fields<NewSpring>(spring.id, added("spring.damping", within(spring.damping, 0, 1)),
                              within(spring.rate, 0, 100));
}

template <class Loaded, class Saved>
Loaded reload(const Saved& saved) {
    Archive out;
    out(saved);
    Archive in(out.finish());
    Loaded loaded;
    in(loaded);
    in.finish();
    return loaded;
}

TEST(Archives, AFieldThatIsAddedKeepsItsDefaultInOldData) {
    const std::vector<OldSpring> old = {{1, 20}, {2, 30}};
    EXPECT_THAT(reload<std::vector<NewSpring>>(old),
                testing::ElementsAre(NewSpring{1, 0.5, 20}, NewSpring{2, 0.5, 30}));
}

TEST(Archives, AFieldThatIsAddedComesBackForEachRecordOfAList) {
    const std::vector<NewSpring> springs = {{1, 0.25, 20}, {2, 0.75, 30}};
    EXPECT_EQ(reload<std::vector<NewSpring>>(springs), springs);
}

TEST(Archives, AnEarlierVersionNamesTheFieldThatItLacks) {
    EXPECT_THAT([] { reload<OldSpring>(NewSpring{}); },
                testing::ThrowsMessage<NewerData>(HasSubstr("'spring.damping'")));
}

TEST(Archives, RefuseValuesOutOfRangeAndNaN) {
    EXPECT_THROW(reload<OldSpring>(OldSpring{1, 101}), MalformedData);
    EXPECT_THROW(reload<OldSpring>(OldSpring{1, NAN}), MalformedData);
    EXPECT_THROW(reload<NewSpring>(NewSpring{.damping = 2}), MalformedData);
}

TEST(Archives, AFalseCountIsRefusedBeforeItTakesMemory) {
    EXPECT_THROW(reload<std::vector<OldSpring>>(UINT64_MAX), MalformedData);
    EXPECT_THROW(reload<std::vector<int>>(UINT64_MAX), MalformedData);
}

TEST(Subsystems, HaveATagForEachKindOfSection) {
    std::set<SectionTag> tags = {kMaterialsSection};
    for (const Subsystem& subsystem : subsystems()) {
        EXPECT_EQ(subsystem.capture == nullptr, subsystem.restore == nullptr);
        for (const SectionKind& kind : subsystem.sections)
            EXPECT_TRUE(kind.transfer == nullptr || tags.insert(kind.tag).second);
    }
}

TEST(Hashes, FollowWhatCanAffectATickButNotLooks) {
    const auto hashWith = [](std::string_view keys) {
        return Box(8, 8, builtinsWith(std::string("[materials.stone]\n").append(keys)))
            .world.hash();
    };
    EXPECT_EQ(hashWith("color = '#123456'\nglow = 1"), hashWith(""));
    EXPECT_NE(hashWith("bounce = 0.9"), hashWith(""));
    EXPECT_NE(hashWith("decay = { into = 'sand' }"), hashWith("decay = { into = 'gravel' }"));
}

TEST(Validators, FindAStrayStampAndACellThatSleepsInTheAir) {
    const auto faultWith = [](const auto& makeCell) {
        Box box(64, 64);
        EXPECT_TRUE(box.place("wall", {0, 60, 9, 4}).settle(10));
        Simulation& simulation = Simulation::of(box.world);
        EXPECT_EQ(Validator().findFault(box.world), "");
        simulation.grid.require({}).editRow(5).put(7, makeCell(box, simulation.materials));
        return Validator().findFault(box.world);
    };
    EXPECT_EQ(faultWith([](Box& box, auto& table) { return table.stampedCell(box.id("iron")); }),
              "a stamp has no body at [7, 5]");
    EXPECT_EQ(faultWith([](Box& box, auto& table) { return table.cell(box.id("sand"), 0); }),
              "a cell sleeps in the air at [7, 5]");
}

}  // namespace
}  // namespace scree::test
