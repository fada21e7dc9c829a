// Input that is just past each limit of the docs. Other tests hold those that are not here.
#include <fmt/format.h>
#include <xxhash.h>

#include <scree/streaming.hpp>

#include "io/limits.hpp"
#include "io/save.hpp"
#include "io/support.hpp"
#include "streaming/records.hpp"
#include "streaming/sqlite_store.hpp"

namespace scree {
namespace {

using testing::HasSubstr;

/// Copies of a text, with each "@" as the copy's number.
std::string numbered(std::string_view text, int count) {
    std::string all;
    for (int number = 0; number < count; ++number) {
        for (const char letter : text) {
            all += letter == '@' ? std::to_string(number) : std::string(1, letter);
        }
    }
    return all;
}

class SceneLimits : public InScratchFolder {
protected:
    static std::string errorIn(const std::string& tables) {
        return errorOf(loadScene("[world]\nsize = [2097152, 2097152]\n" + tables));
    }

    const std::string place = "[[place]]\nmaterial = 'wall'\n";
    const std::string body = "[[body]]\nmaterial = 'wood'\nrect = [0, 0, 2, 2]\n";
};

TEST_F(SceneLimits, OfOneTable) {
    const std::string rope = body + "name = 'a'\n[[joint]]\nkind = 'rope'\nbodies = 'a'\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"gravity = 10001", "from 0 to 10000"},
        {"ambient = 3801", "from -273 to 3800"},
        {place + "rect = [0, 0, 2097153, 1]", "from 0 to 2097152"},
        {place + "rect = [536870913, 0, 1, 1]", "to 536870912"},
        {place + "rect = [0, 0, 65537, 65536]", "the limit is 4294967296"},
        {place + "disc = [0, 0, 1048576]", "from 0 to 1048575"},
        {place + "rect = [0, 0, 8193, 8192]\ntemperature = 90", "the limit is 67108864"},
        {place + "line = [0, 0, 9, 9]\nwidth = 4097", "from 1 to 4096"},
        {place + "polygon = [" + numbered("[@, 0],", 4097) + "]", "3 to 4096 corners"},
        {"[[drain]]\nrect = [0, 0, 2049, 2048]", "the limit is 4194304"},
        {body + "name = '" + std::string(257, 'a') + "'", "at most 256 bytes"},
        {body + "spin = 91", "from -90 to 90"},
        {rope + "at = [0, 0]\nlength = 4097", "from 0 to 4096"},
        {rope + "at = [4098, 1]", "the limit is 4096"},
        {"[[explosion]]\nat = [0, 0]\nradius = 1\npower = 10001", "from 0 to 10000"}};
    for (const auto& [tables, cause] : cases) EXPECT_THAT(errorIn(tables), HasSubstr(cause));
}

TEST_F(SceneLimits, OfFiles) {
    EXPECT_THAT(errorOf(loadScene("include = [" + numbered("'@',", 65) + "]\nworld.size = [1, 1]")),
                HasSubstr("the limit is 64"));
    std::filesystem::resize_file(write("a.png", ""), kMaxPictureBytes + 1);
    EXPECT_THAT(errorOf(loadWorld("a.png")), HasSubstr("the limit is 512 MB"));
    std::filesystem::resize_file(write("a.scree", ""), kMaxSaveBytes + 1);
    EXPECT_THAT(errorOf(loadWorld("a.scree")), HasSubstr("is too large"));
    EXPECT_THAT(errorOf(Replay::open("a.scree")), HasSubstr("is too large"));
}

TEST_F(SceneLimits, OfCellsThatAreFilledOneByOne) {
    // A thin floor takes as much memory as one that is a chunk thick.
    EXPECT_THAT(errorIn(numbered(place + "rect = [0, 1@00, 2097152, 1]\n", 2) + place +
                        "rect = [0, 0, 1, 1]"),
                HasSubstr("a.toml:9: the scene fills too much cell by cell: the limit is 65536"));
    EXPECT_THAT(
        errorIn(numbered(place + "rect = [0, 0, 8192, 8192]\ntemperature = 90\n", 4) + place +
                "rect = [0, 0, 1, 1]"),
        HasSubstr("a.toml:19: the scene fills too much cell by cell: the limit is 268435456"));
    EXPECT_THAT(errorIn("[[place]]\nmaterial = 'smoke'\nrect = [0, 0, 16385, 16384]"),
                HasSubstr("cell by cell"));
    EXPECT_EQ(errorIn(place + "rect = [0, 0, 16448, 16384]"), "(no error)");
}

TEST_F(SceneLimits, OfWorkInOneTick) {
    EXPECT_THAT(errorIn(place + "polygon = [" + numbered("[0, 0], [1, 16385],", 2048) + "]"),
                HasSubstr("too jagged"));
    const std::string drains = numbered("[[drain]]\nrect = [0, 0, 2048, 2048]\n", 4);
    EXPECT_EQ(errorIn(drains), "(no error)");
    EXPECT_THAT(errorIn(drains + "[[source]]\nmaterial = 'sand'\nrect = [0, 0, 1, 1]"),
                HasSubstr("a.toml:9: the scene's sources and drains span too much"));
    const std::string blast = "[[explosion]]\nat = [0, 0]\nradius = 512\n";
    EXPECT_EQ(errorIn(numbered(blast + "tick = 1@\n", 17)), "(no error)");
    EXPECT_THAT(errorIn(numbered(blast, 17)), HasSubstr("a.toml:51: the scene's explosions span"));
    EXPECT_EQ(errorIn(numbered(body + "tick = 1@\n", 65)), "(no error)");
    EXPECT_THAT(errorIn(numbered(body, 65)), HasSubstr("a.toml:195: too many bodies"));
}

TEST(MaterialLimits, AreHeld) {
    const std::string a = "[materials.a]\nstate = 'solid'\n";
    const auto reactions = [](std::string_view name, int count) {
        return numbered(
            fmt::format("[[reaction]]\nbetween = ['{0}', '{0}']\ninto = ['empty', 'empty']\n",
                        name),
            count);
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {numbered("[materials.m@]\nstate = 'gas'\n", kMaxMaterials), "the limit is 8192"},
        {a + reactions("a", kMaxReactions + 1), "more than 16384 reactions"},
        {numbered("[materials.m@]\nstate = 'gas'\ntags = 't'\n", 1024) + reactions("tag:t", 2049),
         "more than 4194304 times"},
        {a + "tags = [" + numbered("'t@',", kMaxTags + 1) + "]", "more than 256 tags"},
        {"[materials." + std::string(65, 'a') + "]\nstate = 'gas'", "64"},
        {a + "density = 100001", "100000"},
        {a + "packs_above = 4000001", "4000000"},
        {a + "hardness = 1001", "1000"},
        {a + "friction = 10.1", "to 10"},
        {a + "burn = { flame = 'empty', blast = 101 }", "to 100"},
        {"a = " + std::string(17, '[') + std::string(17, ']'), "the limit is 16 levels"}};
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(errorOf(parseMaterials(text, "m", {})), HasSubstr(cause));
}

TEST(CallLimits, AreHeld) {
    World world = valueOf(World::create({}, {{{.name = "rock"}}}));
    EXPECT_THAT(errorOf(World::create({}, {}, {.threads = kMaxThreads + 1})), HasSubstr("to 256"));
    EXPECT_THAT(errorOf(world.castRay({}, {kMaxCastLength + 1, 0})), HasSubstr("4194304"));
    EXPECT_THAT(errorOf(world.castBox({kMaxCastSide + 1, 1}, {}, {})), HasSubstr("to 4096"));
    EXPECT_THAT(errorOf(world.dig({Rect{0, 0, 8193, 8192}})), HasSubstr("limit is 67108864"));
    EXPECT_THAT(errorOf(world.takeDirtyRects({0, 0, 8193, 8192})), HasSubstr("limit is 67108864"));
    const BodyId rock = valueOf(world.addBody({Rect{0, 0, 2, 2}, 1}));
    EXPECT_THAT(errorOf(world.applyForce(rock, {kMaxForce + 1, 0})), HasSubstr("at most"));
    const CharacterId hero = valueOf(world.addCharacter({}));
    EXPECT_THAT(errorOf(world.setVelocity(hero, {kMaxCharacterSpeed + 1, 0})), HasSubstr("60000"));
}

/// An endless world of one material, to which sections can be added.
class SaveLimits : public testing::Test {
protected:
    SaveLimits() {
        writeMaterials(world.materials(), writer);
        addState(kWorldState);
    }

    void addState(unsigned groups) {
        saveState(Simulation::of(world), std::bind_front(&SaveWriter::add, &writer), groups);
    }
    std::string error() { return errorOf(decodeSave(std::move(writer).finish())); }

    World world = valueOf(World::create({}, {{{.name = "rock"}}}));
    SaveWriter writer;
};

/// A save that is one section's header, and then `blocks` times 128 KB of zeros in 4 bytes each.
std::vector<std::byte> zeroSave(SectionTag tag, std::uint32_t size, int blocks, int copies) {
    ByteWriter out;
    out.putAll(std::span(kSaveSignature));
    out.put(1, ZSTD_MAGICNUMBER, std::uint16_t{0x3800});
    for (int copy = 0; copy < copies; ++copy) {
        out.put(std::uint16_t{8 << 3}, std::uint8_t{0}, tag, size);
        for (int block = 0; block < blocks; ++block) out.put(1 << 20 | 2);
    }
    out.put(std::uint16_t{1}, std::uint8_t{0});
    out.put(XXH3_64bits(out.bytes.data(), out.bytes.size()));
    return {out.bytes.begin(), out.bytes.end()};
}

TEST_F(SaveLimits, ASmallFileCannotUnpackToAVastWorld) {
    const std::vector<std::byte> chunks = zeroSave(tagOf("CHNK"), 1 << 17, 1, 8300);
    EXPECT_LT(chunks.size(), 128U << 10);
    EXPECT_THAT(errorOf(decodeSave(chunks)), HasSubstr("too large: it would take more memory"));
    EXPECT_THAT(errorOf(decodeSave(zeroSave(tagOf("EDIT"), 385 << 20, 385 * 8, 1))),
                HasSubstr("a section is past the limit of 384 MB"));
    EXPECT_THAT(errorOf(decodeSave(zeroSave(tagOf("EDIT"), 384 << 20, 1, 1))),
                HasSubstr("cut short"));
}

TEST_F(SaveLimits, OfRunningChunks) {
    Archive out;
    out(std::vector<Point>((1 << 17) + 1));
    writer.add(tagOf("RUNS"), out.finish());
    EXPECT_THAT(error(), HasSubstr("more chunks run"));
}

TEST_F(SaveLimits, OfTheChunksUnderBodies) {
    // Frozen, so that they need no cells.
    Simulation& simulation = Simulation::of(world);
    simulation.grid.startStreaming();
    writer.add(tagOf("RUNS"), std::vector<std::byte>(8));
    for (int count = 0; count < 129; ++count) {
        const BodyId id = valueOf(world.addBody({Rect{0, 0, 1, 1}, 1}));
        simulation.bodies.find(id)->watched = {-4096, -4096, 8192, 8192};
    }
    addState(kBodyState | kOtherState);
    EXPECT_THAT(error(), HasSubstr("more than the limit of 2097152 chunks"));
}

TEST_F(SaveLimits, SectionsComeInOrder) {
    addState(kBodyState | kOtherState);
    writer.add(tagOf("FILL"), std::vector<std::byte>(10));
    EXPECT_THAT(error(), HasSubstr("out of order"));
}

class StoreLimits : public InScratchFolder {
protected:
    static Result<Stream> open() { return Stream::open("a", {.background = false}); }

    /// Opens a store in which a record claims a size, and holds 128 KB of zeros.
    static std::string errorWith(HeadPart part, std::uint32_t claim) {
        std::filesystem::remove("a");
        valueOf(open());
        const std::uint64_t key = RecordKey::of(part).number;
        ByteWriter out;
        out.put(kStoreFormat, ZSTD_MAGICNUMBER, std::uint16_t{0x3880}, claim, 1 << 20 | 3);
        out.put(XXH3_64bits_withSeed(out.bytes.data(), out.bytes.size(), key));
        {
            const std::unique_ptr<SqliteStore> store = valueOf(SqliteStore::open("a", false));
            EXPECT_TRUE(store->write({{{key, out.bytes}}}) && store->commit());
        }
        return errorOf(open());
    }
};

TEST_F(StoreLimits, OfRecords) {
    EXPECT_EQ(errorWith(HeadPart::GameData, 1 << 17), "(no error)");
    EXPECT_THAT(errorWith(HeadPart::GameData, kMaxGameData + 1), HasSubstr("more than the limit"));
    EXPECT_THAT(errorWith(HeadPart::Bodies, 1'000'000'001), HasSubstr("more than the limit"));
    EXPECT_THAT(errorWith(HeadPart::Bodies, 1'000'000'000), HasSubstr("cannot be unpacked"));
}

TEST_F(StoreLimits, OfCalls) {
    Stream stream = valueOf(open());
    EXPECT_THAT(errorOf(stream.setAreas(std::vector<Rect>(kMaxAreas + 1))), HasSubstr("is 256"));
    EXPECT_THAT(errorOf(stream.setGameData(std::vector<std::byte>(kMaxGameData + 1))),
                HasSubstr("the limit is 67108864"));
}

}  // namespace
}  // namespace scree
