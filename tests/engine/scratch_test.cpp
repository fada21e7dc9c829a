// The tick's own sorts, allocator and map of chunks.
#include <cstring>
#include <map>
#include <thread>

#include "base/dice.hpp"
#include "base/sorting.hpp"
#include "grid/chunk_map.hpp"
#include "properties.hpp"

namespace scree::test {
namespace {

TEST(Sorting, AgreesWithTheStandardStableSort) {
    forSeeds(200, [](std::uint64_t seed) {
        using Item = std::pair<int, int>;
        Rolls rolls(seed);
        const std::uint32_t range = 0xffffffffU >> rolls.below(32);
        recycled::Vector<Item> items(rolls.below(1U << rolls.below(11)));
        for (int place = 0; Item & item : items)
            item = {static_cast<int>(rolls.below(range) - range / 2), place++};
        recycled::Vector<Item> merged = items;
        recycled::Vector<Item> counted = items;
        std::ranges::sort(items);
        stableSort(merged, std::less{}, &Item::first);
        radixSort(counted, &Item::first);
        ASSERT_TRUE(std::ranges::equal(merged, items));
        ASSERT_TRUE(std::ranges::equal(counted, items));
    });
}

TEST(ChunkMap, FindsWhatItHoldsHoweverManyShareASlot) {
    forSeeds(20, [](std::uint64_t seed) {
        Rolls rolls(seed);
        // A few columns and rows, and their like at multiples of the table's size.
        const auto coordinate = [&] {
            const auto near = static_cast<int>(rolls.below(2));
            return near + 4096 * (static_cast<int>(rolls.below(3)) - 1);
        };
        const auto air = std::make_shared<CellBlock>();
        ChunkMap map;
        std::map<std::uint64_t, Chunk*> held;
        for (int step = 0; step < 500; ++step) {
            const Point position{coordinate(), coordinate()};
            Chunk*& expected = held[packPoint(position)];
            ASSERT_EQ(map.find(position), expected);
            if (expected != nullptr) map.erase(position);
            expected = expected != nullptr ? nullptr : &map.add(position, air);
        }
    });
}

TEST(Recycling, BlocksAreAlignedAndApartAndMayChangeThreads) {
    forSeeds(20, [](std::uint64_t seed) {
        Rolls rolls(seed);
        std::vector<std::pair<char*, recycled::Request>> held;
        for (int index = 0; index < 100; ++index) {
            const recycled::Request request{1 + rolls.below(1U << rolls.below(18)),
                                            rolls.below(2) == 0, rolls.below(2) == 0};
            held.emplace_back(static_cast<char*>(recycled::take(request)), request);
            std::memset(held.back().first, index, request.bytes);
        }
        for (char index = 0; const auto& [block, request] : held) {
            const std::size_t alignment = request.aligned ? recycled::kWidestAlignment : 8;
            ASSERT_EQ(reinterpret_cast<std::uintptr_t>(block) % alignment, 0U);
            ASSERT_EQ(std::string_view(block, request.bytes), std::string(request.bytes, index));
            ++index;
        }
        std::jthread([&] { recycled::give(held.back().first, held.back().second); }).join();
        held.pop_back();
        for (const auto& [block, request] : held) recycled::give(block, request);
    });
}

}  // namespace
}  // namespace scree::test
