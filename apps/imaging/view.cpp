#include "imaging/view.hpp"

#include <array>
#include <utility>

#include "imaging/bloom.hpp"
#include "imaging/mesh_overlay.hpp"

namespace scree::imaging {
namespace {

constexpr std::array kHeatStops{
    ColorStop{-30, {170, 230, 255}},  ColorStop{0, {52, 110, 205}},  ColorStop{20, {62, 56, 104}},
    ColorStop{100, {150, 44, 124}},   ColorStop{300, {226, 68, 56}}, ColorStop{700, {252, 164, 32}},
    ColorStop{1500, {255, 252, 214}},
};

constexpr std::array kPressureStops{
    ColorStop{0, {62, 56, 104}},     ColorStop{10, {52, 98, 172}},   ColorStop{25, {38, 150, 176}},
    ColorStop{50, {70, 190, 120}},   ColorStop{100, {214, 216, 66}}, ColorStop{200, {248, 140, 44}},
    ColorStop{500, {255, 232, 224}},
};

constexpr std::array kStressStops{
    ColorStop{0, {62, 56, 104}},     ColorStop{10, {52, 98, 172}},  ColorStop{25, {70, 190, 120}},
    ColorStop{50, {214, 216, 66}},   ColorStop{80, {248, 140, 44}}, ColorStop{100, {236, 48, 48}},
    ColorStop{200, {255, 232, 224}},
};

constexpr std::array kViews{
    View{"normal"},
    View{"heat", &World::readTemperatures, {U"TEMPERATURE °C", kHeatStops}},
    View{"pressure", &World::readPressures, {U"PRESSURE IN CELLS OF WATER", kPressureStops}},
    View{"stress", &World::readStresses, {U"STRESS IN PER CENT OF STRENGTH", kStressStops, 100}},
    View{.name = "mesh", .meshes = true},
};

Result<Picture> pictureOfCells(const World& world, Rect region, const View& view, int scale) {
    Image image(region.width, region.height);
    Plane<std::uint8_t> glow(region.width, region.height);
    if (const Status read = world.render(region, image.pixels, {glow.pixels}); !read)
        return read.error();
    const Result<std::vector<MeshLine>> lines = world.meshLines(region);
    if (!lines) return lines.error();
    if (!view.meshes) addRopes(image, *lines, region);
    addBackdrop(image);
    addBloom(image, glow);
    if (view.meshes) return Picture{withMeshes(std::move(image), *lines, region, scale), 1};
    return Picture{std::move(image), scale};
}

Result<Picture> pictureOfField(const World& world, Rect region, const View& view, int scale) {
    Plane<MaterialId> materials(region.width, region.height);
    Plane<float> values(region.width, region.height);
    if (const Status read = world.readMaterials(region, materials.pixels); !read)
        return read.error();
    if (const Status read = (world.*view.field)(region, values.pixels); !read) return read.error();

    // Air stays clear, so that shapes show even where the field is even.
    Image image(region.width, region.height, Color{.a = 0});
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        if (materials.pixels[i] != kEmpty) image.pixels[i] = view.colors.colorOf(values.pixels[i]);
    }
    addBackdrop(image);

    // Enlarged first, so that a small world at a large scale has room for the legend.
    Picture picture{enlarge(image, scale), 1};
    drawLegend(picture.image, view.colors);
    return picture;
}

}  // namespace

std::span<const View> views() {
    return kViews;
}

Result<Picture> takePicture(const World& world, Rect region, const View& view, int scale) {
    return view.field ? pictureOfField(world, region, view, scale)
                      : pictureOfCells(world, region, view, scale);
}

}  // namespace scree::imaging
