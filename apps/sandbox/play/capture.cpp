#include "sandbox/play/capture.hpp"

#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <cstdio>
#include <cstring>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

#include "base/os.hpp"
#include "common/process.hpp"
#include "imaging/gif_writer.hpp"
#include "imaging/png_encoder.hpp"
#include "sandbox/play/avatar.hpp"
#include "sandbox/play/rects.hpp"

namespace scree::sandbox {
namespace {

constexpr std::size_t kMostWaitingFrames = 16;
constexpr double kLastFrameSeconds = 0.05;
constexpr Color kAwakeTint{84, 232, 128, 70};

/// A new file, which is removed again unless it is closed in good order.
class NewFile {
public:
    explicit NewFile(std::filesystem::path path)
        : path_(std::move(path)), stream_(process::createNewFile(path_)) {
        if (stream_ == nullptr) fail();
    }
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;
    ~NewFile() {
        if (stream_ == nullptr) return;
        std::fclose(stream_);
        discard();
    }

    const std::filesystem::path& path() const { return path_; }
    const Status& status() const { return status_; }

    Status write(std::span<const std::byte> bytes) {
        if (status_ && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail();
        return status_;
    }

    Status close() {
        if (status_ && std::fclose(std::exchange(stream_, nullptr)) != 0) {
            fail();
            discard();
        }
        return status_;
    }

private:
    void discard() const noexcept {
        std::error_code gone;
        std::filesystem::remove(path_, gone);
    }
    void fail() { status_ = Error{path_.string() + ": cannot write: " + std::strerror(errno)}; }

    std::filesystem::path path_;
    std::FILE* stream_;
    Status status_;
};

imaging::Image stretch(const imaging::Image& image, int width, int height) {
    imaging::Image stretched(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            stretched.at(x, y) = image.at(x * image.width / width, y * image.height / height);
        }
    }
    return stretched;
}

}  // namespace

Result<imaging::Picture> pictureOf(const World& world, Rect cells, Lens lens, int scale) {
    Result<imaging::Picture> picture = imaging::takePicture(world, cells, viewOf(lens), scale);
    if (!picture) return picture;
    const int side = scale / picture->scale;
    const auto paint = [&](Rect rect, Color color) {
        const Rect near = intersect(rect, cells);
        imaging::paint(picture->image,
                       {(near.x - cells.x) * side, (near.y - cells.y) * side, near.width * side,
                        near.height * side},
                       color);
    };
    for (const CharacterState& character : world.characters()) {
        const imaging::Image sprite = spriteOf(character);
        for (int y = 0; y < sprite.height; ++y) {
            for (int x = 0; x < sprite.width; ++x) {
                paint({character.box.x + x, character.box.y + y, 1, 1}, sprite.at(x, y));
            }
        }
    }
    if (lens == Lens::Chunks) {
        for (const Rect awake : world.awakeRects()) paint(awake, kAwakeTint);
    }
    return picture;
}

Result<std::filesystem::path> unusedPath(const std::filesystem::path& folder, std::string_view stem,
                                         std::string_view extension) {
    std::error_code error;
    if (!folder.empty()) create_directories(folder, error);
    if (error) return Error{folder.string() + ": cannot make the folder: " + error.message()};
    for (int number = 1;; ++number) {
        std::filesystem::path path = folder / os::pathOf(stem);
        path += "-";
        path += std::to_string(number);
        path += extension;
        if (!exists(symlink_status(path, error))) return path;
    }
}

Status writePng(const imaging::Picture& picture, const std::filesystem::path& file) {
    const Result<std::vector<std::byte>> bytes = imaging::encodePng(picture);
    if (!bytes) return bytes.error();
    NewFile output(file);
    if (Status written = output.write(*bytes); !written) return written;
    return output.close();
}

struct GifRecording::Reel {
    struct Frame {
        imaging::Picture picture;
        double seconds = 0;
    };

    explicit Reel(const std::filesystem::path& path) : file(path) {}
    ~Reel() { end(); }

    void end() {
        if (!encoder.joinable()) return;
        {
            const std::scoped_lock lock(mutex);
            waiting.push_back({std::move(latest.picture), latest.seconds + kLastFrameSeconds});
            ended = true;
        }
        wake.notify_one();
        encoder.join();
    }

    Status encode() {
        imaging::GifWriter writer([this](auto bytes) { return file.write(bytes); });
        for (;;) {
            std::unique_lock lock(mutex);
            wake.wait(lock, [this] { return ended || !waiting.empty(); });
            if (waiting.empty()) break;
            Frame frame = std::move(waiting.front());
            waiting.pop_front();
            lock.unlock();
            Status added = writer.add(std::move(frame.picture), frame.seconds);
            if (!added) return added;
        }
        if (Status finished = writer.finish(); !finished) return finished;
        return file.close();
    }

    NewFile file;
    Frame latest;  ///< Held back until it is known how long it shows.
    double seconds = 0;
    Status result;  ///< The encoder's, until it is joined.
    std::atomic<bool> failed = false;

    std::mutex mutex;  ///< Guards the next two.
    std::deque<Frame> waiting;
    bool ended = false;
    std::condition_variable wake;
    std::thread encoder;
};

Result<GifRecording> GifRecording::start(const std::filesystem::path& file,
                                         imaging::Picture first) {
    auto reel = std::make_unique<Reel>(file);
    if (!reel->file.status()) return reel->file.status().error();
    reel->latest.picture = std::move(first);
    reel->encoder = std::thread([&shared = *reel] {
        shared.result = shared.encode();
        shared.failed = !shared.result;
    });
    return GifRecording(std::move(reel));
}

GifRecording::GifRecording(std::unique_ptr<Reel> reel) : reel_(std::move(reel)) {}
GifRecording::GifRecording(GifRecording&& other) noexcept = default;
GifRecording& GifRecording::operator=(GifRecording&& other) noexcept = default;
GifRecording::~GifRecording() = default;

void GifRecording::add(imaging::Picture picture, double seconds) {
    Reel::Frame& latest = reel_->latest;
    latest.seconds += seconds;
    reel_->seconds += seconds;
    const imaging::Image& model = latest.picture.image;
    if (picture.image.width != model.width || picture.image.height != model.height) {
        picture.image = stretch(picture.image, model.width, model.height);
    }
    picture.scale = latest.picture.scale;

    const std::scoped_lock lock(reel_->mutex);
    if (reel_->waiting.size() >= kMostWaitingFrames) return;
    reel_->waiting.push_back(std::exchange(latest, {std::move(picture)}));
    reel_->wake.notify_one();
}

double GifRecording::seconds() const {
    return reel_->seconds;
}

bool GifRecording::failed() const {
    return reel_->failed;
}

Result<std::filesystem::path> GifRecording::finish() {
    const std::unique_ptr<Reel> reel = std::move(reel_);
    reel->end();
    if (!reel->result) return reel->result.error();
    return reel->file.path();
}

}  // namespace scree::sandbox
