// Screenshots and GIFs. Each goes to a new file, so none replaces another.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "sandbox/play/canvas.hpp"

namespace scree::sandbox {

/// Some cells through a lens, with their characters, `scale` pixels to a cell.
Result<imaging::Picture> pictureOf(const World& world, Rect cells, Lens lens, int scale);

/// The first of `stem`-1, `stem`-2 and so on that is free. The folder is made if it is missing.
Result<std::filesystem::path> unusedPath(const std::filesystem::path& folder, std::string_view stem,
                                         std::string_view extension);

Status writePng(const imaging::Picture& picture, const std::filesystem::path& file);

/// Encodes on a thread of its own, so that recording does not slow the world.
class GifRecording {
public:
    static Result<GifRecording> start(const std::filesystem::path& file, imaging::Picture first);
    GifRecording(GifRecording&& other) noexcept;
    GifRecording& operator=(GifRecording&& other) noexcept;
    ~GifRecording();

    /// Adds what is seen `seconds` after the last picture, stretched to the size of the first. If
    /// the encoder is far behind, the last picture stays up instead.
    void add(imaging::Picture picture, double seconds);
    double seconds() const;
    /// Whether writing has failed. finish() says why.
    bool failed() const;
    /// Waits for the encoder. A file that could not be completed is removed.
    Result<std::filesystem::path> finish();

private:
    struct Reel;
    explicit GifRecording(std::unique_ptr<Reel> reel);

    std::unique_ptr<Reel> reel_;
};

}  // namespace scree::sandbox
