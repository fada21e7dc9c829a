// PNG files. An input is their chunks as sections, with the rows of "IDAT" not yet deflated.
#include "fuzz/pictures.hpp"

#include <zlib.h>

#include "fuzz/choices.hpp"
#include "fuzz/support.hpp"
#include "fuzz/worlds.hpp"
#include "io/picture_stencil.hpp"

namespace scree::fuzz {
namespace {

std::string bigEndian(std::size_t word) {
    return {static_cast<char>(word >> 24), static_cast<char>(word >> 16),
            static_cast<char>(word >> 8), static_cast<char>(word)};
}

std::string deflated(std::string_view rows) {
    uLongf size = compressBound(rows.size());
    std::string packed(size, 0);
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
              reinterpret_cast<const Bytef*>(rows.data()), rows.size(), Z_NO_COMPRESSION);
    return packed.substr(0, size);
}

std::string packPng(const Sections& chunks) {
    std::string file(kPngSignature);
    for (const auto& [tag, body] : chunks) {
        const std::string chunk = tag + (tag == "IDAT" ? deflated(body) : body);
        const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
        file += bigEndian(chunk.size() - 4) + chunk + bigEndian(sum);
    }
    return file;
}

Section pngHeader(char depth, char type, char interlaced) {
    return {"IHDR", bigEndian(8) + bigEndian(8) + std::string{depth, type, 0, 0, interlaced}};
}

bool runPicture(std::string_view input) {
    const std::string file = packPng(splitSections(input));
    const Result<PictureSize> size = measurePng(file);
    if (!taken(size) || std::int64_t{size->width} * size->height > 1 << 16) return false;
    const Result<Picture> picture = decodePng(file);
    if (!taken(picture)) return false;
    expect(std::ssize(picture->pixels) == size->width * size->height, "a picture has its size");
    World world = *World::create({.bounds = Rect{0, 0, 32, 32}}, fewMaterials(), kOneThread);
    taken(keyedStencil(*picture, {}, Palette(world.materials()), world));
    Palette background;
    background.set({0, 0, 0}, kEmpty);
    const MaterialId wood = *world.findMaterial("wood");
    taken(world.addBody({maskStencil(*picture, {}, wood, background)->stencil}));
    return true;
}

Inputs pictureSeeds() {
    // Bits a sample, and the colour type.
    constexpr std::array<std::pair<char, char>, 9> kKinds{
        {{1, 0}, {16, 0}, {8, 2}, {16, 2}, {2, 3}, {8, 3}, {8, 4}, {8, 6}, {16, 6}}};
    Inputs seeds;
    for (const auto& [depth, type] : kKinds) {
        for (const char interlaced : {'\0', '\1'}) {
            // Any of these bytes may begin a row, where it must name a filter.
            std::string rows = noise(depth + type, 600);
            for (char& each : rows) each &= 3;
            Sections chunks{pngHeader(depth, type, interlaced), {"gAMA", bigEndian(45455)}};
            if (type == 3) chunks.push_back({"PLTE", noise(1, 3 << depth)});
            if (type < 4) chunks.push_back({"tRNS", std::string(type == 2 ? 6 : 2, 0)});
            chunks.push_back({"IDAT", rows});
            chunks.push_back({"IEND", ""});
            seeds.push_back(joinSections(chunks));
        }
    }
    return seeds;
}

}  // namespace

std::string samplePng() {
    std::string rows;
    for (char y = 0; y < 8; ++y) rows += {0, static_cast<char>(y * 9)};
    return packPng({pngHeader(1, 3, 0),
                    {"PLTE", {'\xff', 0, 0, '\xff', '\xff', '\xff'}},
                    {"IDAT", rows},
                    {"IEND", ""}});
}

Target picturesTarget() {
    return {"pictures", Form::Sections, runPicture, pictureSeeds};
}

}  // namespace scree::fuzz
