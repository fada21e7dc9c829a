#include "sandbox/play/avatar.hpp"

#include <array>
#include <cmath>
#include <string_view>
#include <tuple>

#include "sandbox/play/rects.hpp"

namespace scree::sandbox {
namespace {

constexpr double kWalkSpeed = 70;   ///< cells/s
constexpr double kJumpSpeed = 140;  ///< cells/s
constexpr int kStride = 5;          ///< cells

constexpr int kSpriteWidth = 6;
constexpr std::array<std::string_view, 10> kUpperBody{
    ".hhhh.", "hhhhhl", ".ffef.", ".ffff.", "..ff..",
    ".cccc.", "cccccc", "cdcccd", "fdcccf", ".bbbb.",
};
constexpr std::array<std::string_view, 4> kStanding{".tttt.", ".t..t.", ".t..t.", ".bb.bb"};
constexpr std::array<std::string_view, 4> kStriding{".tttt.", "tt..tt", "t....t", "b....b"};

Color colorOf(char key) {
    switch (key) {
        case 'h':
            return {250, 196, 48};  // helmet
        case 'l':
            return {255, 255, 224};  // lamp
        case 'f':
            return {240, 190, 150};  // face and hands
        case 'e':
            return {40, 30, 40};  // eye
        case 'c':
            return {226, 72, 66};  // coat
        case 'd':
            return {176, 48, 54};  // its shade
        case 't':
            return {104, 138, 214};  // trousers
        case 'b':
            return {128, 90, 60};  // belt and boots
        default:
            return {.a = 0};
    }
}

}  // namespace

CharacterDef avatarAt(Point cell) {
    CharacterDef def;
    def.position = {static_cast<double>(cell.x), cell.y + def.height / 2.0};
    return def;
}

std::optional<CharacterId> characterAt(const World& world, Point cell) {
    for (const CharacterState& character : world.characters()) {
        if (holds(grow(character.box, 1), cell)) return character.id;
    }
    return {};
}

std::optional<CharacterState> steerAvatar(World& world, Stick stick) {
    const std::vector<CharacterState> all = world.characters();
    if (all.empty()) return {};
    const Steering steering{{kWalkSpeed * stick.x, kWalkSpeed * stick.y},
                            stick.y < 0 ? kJumpSpeed : 0};
    for (const CharacterState& character : all) {
        // It cannot fail: the id is fresh and the speeds are in range.
        std::ignore = world.steer(character.id, &character == &all.back() ? steering : Steering{});
    }
    return all.back();
}

imaging::Image spriteOf(const CharacterState& character) {
    const bool moving = std::abs(character.velocity.x) > 1;
    const bool left = moving && character.velocity.x < 0;
    const bool striding = !character.onGround || (moving && character.box.x / kStride % 2 != 0);
    const auto& legs = striding ? kStriding : kStanding;

    imaging::Image image(character.box.width, character.box.height);
    for (int y = 0; y < image.height; ++y) {
        const std::size_t row = y * (kUpperBody.size() + legs.size()) / image.height;
        const std::string_view keys =
            row < kUpperBody.size() ? kUpperBody[row] : legs[row - kUpperBody.size()];
        for (int x = 0; x < image.width; ++x) {
            image.at(left ? image.width - 1 - x : x, y) =
                colorOf(keys[x * kSpriteWidth / image.width]);
        }
    }
    return image;
}

}  // namespace scree::sandbox
