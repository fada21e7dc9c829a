// Random edits, blasts, saves and rollbacks, with a ledger of every cell. scripts/soak runs it for
// a million ticks.
#include <cstdlib>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/rect.hpp"
#include "base/vec2.hpp"
#include "engine/worlds.hpp"
#include "soak/heap.hpp"

namespace scree::test {
namespace {

using Ledger = std::vector<std::uint64_t>;

class Soak {
public:
    explicit Soak(std::uint64_t seed)
        : box_(WorldDef{.bounds = kBounds, .seed = seed}, withoutReactions()),
          rolls_(seed),
          ledger_(matterIn(box_.world)) {}

    void tick() {
        if (upTo(6) == 0) act();
        world().step();
    }
    /// From now on saves are only checked. Going on from one frees whatever a world has hoarded.
    void keepWorld() { keepsWorld_ = true; }
    const Ledger& expected() const { return ledger_; }
    World& world() { return box_.world; }

private:
    static constexpr Rect kBounds{-70, -50, 200, 140};
    static constexpr std::size_t kMostBodies = 24;

    int upTo(std::size_t count) {
        return static_cast<int>(rolls_.below(static_cast<std::uint32_t>(count)));
    }
    Rect rect() {
        return {kBounds.x + upTo(kBounds.width - 30), kBounds.y + upTo(kBounds.height - 20),
                1 + upTo(30), 1 + upTo(20)};
    }
    Vec2 point() {
        const Rect place = rect();
        return cornerOf({place.x, place.y});
    }
    Vec2 velocity() { return {rolls_.between(-300, 300), rolls_.between(-300, 300)}; }
    MaterialId anyOf(const std::vector<std::string>& names) {
        return box_.id(names[upTo(names.size())]);
    }

    void act() {
        const int kind = upTo(20);
        if (kind < 3) return pour();
        if (kind < 10) return dig();
        if (kind < 12) return addBody();
        if (kind < 15) return disturbBody();
        if (kind == 15) return world().explode({point(), rolls_.between(0, 24)}).check();
        if (kind == 16) return directCharacter();
        if (kind == 17) return world().addHeat(rect(), rolls_.between(-200, 900)).check();
        if (kind == 18) return upTo(8) == 0 ? reopen() : throwParticle();
        if (upTo(3) == 0 && marked_) return rollBack();
        marked_ = {world().snapshot(), world().hash(), ledger_};
    }

    void pour() {
        const Rect place = rect();
        const MaterialId material =
            anyOf({"sand", "gravel", "snow", "water", "water", "oil", "mud", "methane", "stone"});
        ledger_[material] += box_.count("empty", place);
        world().place({.shape = place, .material = material, .over = {kEmpty}}).check();
    }

    void dig() {
        DigDef def{rect(), 9};
        for (std::size_t id = 1; id < ledger_.size(); ++id)
            def.only.push_back(static_cast<MaterialId>(id));
        for (const auto& [material, cells] : *world().dig(def)) ledger_[material] -= cells;
    }

    void addBody() {
        if (world().bodies().size() >= kMostBodies) return;
        const Rect place = rect();
        const MaterialId material = anyOf({"wood", "iron", "glass", "pumice"});
        box_.add(world().materialName(material), place,
                 {.angle = rolls_.between(0, 7), .velocity = velocity()});
        ledger_[material] += area(place);
    }

    void disturbBody() {
        const std::vector<BodyState> bodies = world().bodies();
        if (bodies.empty()) return;
        const BodyState& one = bodies[upTo(bodies.size())];
        const BodyState& other = bodies[upTo(bodies.size())];
        if (upTo(3) > 0) return world().applyImpulse(one.id, velocity() * one.mass).check();
        box_.join({static_cast<JointKind>(upTo(3)), one.id,
                   one.id != other.id ? std::optional(other.id) : std::nullopt, one.position});
    }

    void directCharacter() {
        const std::vector<CharacterState> characters = world().characters();
        if (characters.size() < 3) return (void)*world().addCharacter({point() + Vec2{4, 16}});
        const CharacterId id = characters[upTo(characters.size())].id;
        (upTo(4) == 0 ? world().removeCharacter(id) : world().steer(id, {velocity(), 150})).check();
    }

    void throwParticle() {
        const MaterialId material = anyOf({"sand", "water", "wood"});
        world().addParticle({material, point(), velocity()}).check();
        ++ledger_[material];
    }

    void reopen() {
        World opened = *decodeSave(encodeSave(world()));
        EXPECT_EQ(opened.hash(), world().hash());
        if (!keepsWorld_) world() = std::move(opened);
    }

    void rollBack() {
        world().restore(marked_->snapshot).check();
        EXPECT_EQ(world().hash(), marked_->hash);
        ledger_ = marked_->ledger;
    }

    struct Mark {
        Snapshot snapshot;
        std::uint64_t hash;
        Ledger ledger;
    };

    Box box_;
    Rolls rolls_;
    Ledger ledger_;
    std::optional<Mark> marked_;
    bool keepsWorld_ = false;
};

std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
    const char* text = std::getenv(variable);
    return text != nullptr ? std::stoull(text) : otherwise;
}

TEST(Soaking, AccountsForEveryCellInFlatMemory) {
    constexpr int kRounds = 10;
    constexpr std::size_t kRoundsReopened = 3;
    // The scratch of flowing liquid comes and goes.
    constexpr std::size_t kSlack = 2 << 20;
    const std::uint64_t ticks = setting("SCREE_SOAK_TICKS", 2000);
    Soak soak(setting("SCREE_SOAK_SEED", 1));
    std::vector<std::size_t> heaps;
    for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
        soak.tick();
        ASSERT_EQ(matterIn(soak.world()), soak.expected()) << "after " << tick << " ticks";
        if (tick % (ticks / kRounds) != 0) continue;
        heaps.push_back(heapBytes());
        if (heaps.size() == kRoundsReopened) soak.keepWorld();
        fmt::print("{} ticks: {} KB, {} bodies, {} particles\n", tick, heaps.back() / 1024,
                   soak.world().bodies().size(), soak.world().particleCount());
    }
    EXPECT_LE(heaps.back(), heaps.at(kRoundsReopened) + kSlack);
}

}  // namespace
}  // namespace scree::test
