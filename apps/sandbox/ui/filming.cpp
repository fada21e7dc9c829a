#include "sandbox/ui/filming.hpp"

#include <cstdio>
#include <utility>

namespace scree::sandbox {
namespace {

constexpr int kScreenshotSide = 1920;  ///< pixels
constexpr int kGifSide = 960;          ///< pixels
constexpr double kGifFrame = 0.049;    ///< s; just under three ticks

}  // namespace

void Filming::report(const Result<std::filesystem::path>& written) {
    if (!written) {
        desk_.notices.alarm(written.error());
        return;
    }
    std::error_code ignored;
    const std::string text = "Wrote " + absolute(*written, ignored).string();
    std::puts(text.c_str());
    std::fflush(stdout);
    desk_.notices.tell(text);
}

void Filming::screenshot(Workspace& workspace, const std::string& name) {
    const Result<imaging::Picture> picture = workspace.picture(kScreenshotSide);
    Result<std::filesystem::path> file =
        picture ? unusedPath(desk_.options.captures, name, ".png") : picture.error();
    if (file) {
        if (const Status written = writePng(*picture, *file); !written) file = written.error();
    }
    report(file);
}

void Filming::start(Workspace& workspace, const std::string& name) {
    Result<imaging::Picture> picture = workspace.picture(kGifSide);
    const Result<std::filesystem::path> file =
        picture ? unusedPath(desk_.options.captures, name, ".gif") : picture.error();
    Result<GifRecording> gif =
        file ? GifRecording::start(*file, *std::move(picture)) : file.error();
    if (!gif) {
        report(gif.error());
        return;
    }
    gif_ = *std::move(gif);
    owed_ = 0;
    desk_.notices.tell("Recording while the world plays. F9 finishes the GIF.", Icon::Film);
}

void Filming::addFrame(Workspace& workspace) {
    if (!gif_ || owed_ < kGifFrame) return;
    Result<imaging::Picture> picture = workspace.picture(kGifSide);
    if (picture) gif_->add(*std::move(picture), std::exchange(owed_, 0));
    if (gif_->failed()) finish();
}

void Filming::finish() {
    if (gif_) report(std::exchange(gif_, std::nullopt)->finish());
}

std::optional<double> Filming::seconds() const {
    return gif_ ? std::optional(gif_->seconds()) : std::nullopt;
}

}  // namespace scree::sandbox
