#include "sandbox/weather/map_picture.hpp"

#include <algorithm>

#include "scene3d/view/depth_picture.hpp"

namespace scree::sandbox {
namespace {

constexpr double kInsetShare = 0.3;  ///< Of the picture's shorter side.
constexpr Color kFrame{226, 230, 240, 200};
constexpr Color kSurround{14, 16, 22};

/// Stretches `picture` over a rectangle that lies inside the image.
void paste(const imaging::Image& picture, Rect rect, imaging::Image& image) {
    for (int y = 0; y < rect.height; ++y) {
        const Color* row = &picture.at(0, (2 * y + 1) * picture.height / (2 * rect.height));
        for (int x = 0; x < rect.width; ++x)
            image.at(rect.x + x, rect.y + y) = row[(2 * x + 1) * picture.width / (2 * rect.width)];
    }
}

}  // namespace

Status MapPicture::update(scene3d::Scene3d& scene3d, std::size_t emitter, int side) {
    const Result<std::uint64_t> version = scene3d.scene().mapVersion(scene3d.emitterId(emitter));
    if (!version) return version.error();
    const Key key{emitter, *version, side};
    if (key == key_) return {};
    const auto map = scene3d.depthBufferOf(emitter);
    if (!map) return map.error();
    picture_ = side > 0 ? scene3d::drawDepthThumbnail(**map, side) : scene3d::drawDepthMap(**map);
    key_ = key;
    return {};
}

Status MapPicture::addInset(scene3d::Scene3d& scene3d, std::size_t emitter, imaging::Image& image) {
    const int side = static_cast<int>(kInsetShare * std::min(image.width, image.height));
    if (side == 0) return {};
    if (Status updated = update(scene3d, emitter, side); !updated) return updated;
    const int margin = side / 14;
    const Rect rect{image.width - margin - side, margin, side, side};
    imaging::paint(image, {rect.x - 1, rect.y - 1, side + 2, side + 2}, kFrame);
    paste(picture_, rect, image);
    return {};
}

Result<imaging::Image> MapPicture::drawFull(scene3d::Scene3d& scene3d, std::size_t emitter,
                                            int width, int height) {
    if (const Status updated = update(scene3d, emitter, 0); !updated) return updated.error();
    const int across = std::min(width, height * picture_.width / picture_.height);
    const int down = across * picture_.height / picture_.width;
    imaging::Image image(width, height, kSurround);
    paste(picture_, {(width - across) / 2, (height - down) / 2, across, down}, image);
    return image;
}

}  // namespace scree::sandbox
