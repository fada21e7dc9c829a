// The level: a temple that is drawn over the generated caves, one chunk at a time.
#include <scree/files.hpp>

#include "delve.hpp"

namespace {

// A space leaves the cave as it is. kLegend names the rest.
constexpr std::array<std::string_view, kTemple.height / kTile> kPlan{
    "     #######################################                            ",
    "#######sss##################...o.....o..####                            ",
    "rr...##sss###.o..######..o................##################            ",
    "rr..o.rrrrr.......###.....................#####............#            ",
    "rr....rrrrr.......###.....................#####............#############",
    "rr...rrrrrr.......###.....................#####...RRRRRRR...###.o...o.##",
    "###############~~~###~~~####~~~~~~~~~~~~~~#####BBBBBBBBBBBBB###.......##",
    "    ###########~~~###~~~#####~~~~~~~~~~~~~###o...............#.........#",
    "            ###~~~~~~~~~######~~~~~~~~~~~~D............................#",
    "            ####~~~~~~~########~~~~~~~~~~~D......................GGG.GG#",
    "            ######################PPP############.........##############",
    "                        #.....o...===....o...####LLLLLLLLL##############",
    "                        #....................####LLLLLLLLL##            ",
    "                        #....................###############            ",
    "                        ######################                          "};
constexpr std::string_view kSigns = ".#=rs~PDBRLGo";
constexpr std::array kLegend{"empty",  "wall",   "wall", "sandstone", "sand", "water", "plug",
                             "timber", "timber", "raft", "lava",      "gold", "lamp"};

// Some signs fill only a part of their tile.
char signAt(int x, int y) {
    if (x < 0 || y < 0 || x >= kTemple.width || y >= kTemple.height) return ' ';
    const char sign = kPlan[y / kTile][x / kTile];
    const int u = x % kTile, v = y % kTile;
    if (sign == 'P' && v < 7) return '~';
    if (sign == '=' && (u % 6 > 1 || v > 3)) return '.';  // A grate lets only the water through.
    if (sign == 'B' && v > 3 && v != std::abs(u - 6) + 3) return '.';
    return sign == 'o' && std::abs(u - 6) + std::abs(v - 3) > 3 ? '.' : sign;
}

// Courses of blocks, each with a shade of its own.
scree::Color masonry(int x, int y) {
    const int course = y / 6, run = x + course % 2 * 6;
    const int shade = y % 6 == 5 || run % 12 == 0 ? 55 : 84 + (run / 12 + course * course) % 5 * 6;
    return {std::uint8_t(shade), std::uint8_t(shade + 8), std::uint8_t(shade + 26)};
}

}  // namespace

scree::StreamDef templeWorld(std::uint64_t seed) {
    scree::StreamDef def{{.seed = seed}, scree::builtinMaterials(), scree::caveGenerator()};
    // Hardness makes the puzzles: the pick's power is 0.3, and a bomb's is 1.
    const scree::Burn brisk{.spread = 0.1, .chance = 0.02, .needsAir = false};  // Never smothered.
    const auto add = [&](const scree::MaterialDef& one) { def.materials.materials.push_back(one); };
    add({.name = "plug", .color = {190, 70, 50}, .hardness = 0.3});
    add({.name = "timber", .color = {140, 90, 46}, .burn = brisk, .hardness = 9});
    add({.name = "raft", .density = 500, .grain = 0.3, .conductivity = 0, .hardness = 9});
    add({.name = "gold", .density = 9000, .color = {230, 180, 50}, .grain = 0.4, .glow = 0.1});
    add({.name = "lamp", .color = {255, 230, 170}, .glow = 1, .immovable = true});
    add({.name = "bomb", .density = 4000, .color = {50, 50, 70}, .hardness = 9, .friction = 2});
    std::vector<std::string>& palette = def.generator.palette;
    std::ranges::replace(palette, std::string("iron"), std::string("gold"));
    const std::size_t firstSign = palette.size();
    palette.insert(palette.end(), kLegend.begin(), kLegend.end());
    def.generator.name = "delve 1";
    def.generator.fill = [firstSign, caves = def.generator.fill](auto worldSeed, auto& chunk) {
        caves(worldSeed, chunk);
        chunk.art.resize(chunk.materials.size(), scree::kNoArt);
        for (int i = 0, side = chunk.rect.width; i < side * side; ++i) {
            const int x = chunk.rect.x + i % side, y = chunk.rect.y + i / side;
            const char sign = signAt(x, y);
            if (sign == ' ') continue;
            chunk.materials[i] = static_cast<scree::MaterialId>(firstSign + kSigns.find(sign));
            chunk.art[i] = sign == '#' ? masonry(x, y) : scree::kNoArt;
        }
    };
    return def;
}
