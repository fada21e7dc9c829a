#include <scree/streaming.hpp>

#include <utility>

#include <fmt/format.h>

#include "base/float_mode.hpp"
#include "base/os.hpp"
#include "streaming/file_store.hpp"
#include "streaming/streamer.hpp"

namespace scree {
namespace {

Result<std::unique_ptr<Streamer>> start(std::unique_ptr<Store> store, const std::string& name,
                                        StreamDef def) {
    const StandardFloats floats;
    try {
        return std::make_unique<Streamer>(std::move(store), name, std::move(def));
    } catch (const StreamError& fault) {
        return Error{fault.what()};
    } catch (const std::exception& fault) {
        return Error{fmt::format("{}: {}", name, fault.what())};
    }
}

Error inheritedError() {
    return {
        "the stream belongs to the process that opened it, so a child of fork() must open its own"};
}

}  // namespace

Result<Stream> Stream::open(const std::filesystem::path& file, StreamDef def) {
    Result<std::unique_ptr<FileStore>> store = openFileStore(file, def.readOnly);
    if (!store) return store.error();
    auto streamer = start(*std::move(store), os::utf8Of(file), std::move(def));
    if (!streamer) return streamer.error();
    return Stream(*std::move(streamer));
}

Result<Stream> Stream::open(std::unique_ptr<Store> store, StreamDef def) {
    if (!store) return Error{"the store is null"};
    auto streamer = start(std::move(store), "the store", std::move(def));
    if (!streamer) return streamer.error();
    return Stream(*std::move(streamer));
}

Stream::Stream(std::unique_ptr<Streamer> streamer) : streamer_(std::move(streamer)) {}
Stream::Stream(Stream&& other) noexcept = default;

Stream& Stream::operator=(Stream&& other) noexcept {
    const Stream old(std::exchange(streamer_, std::move(other.streamer_)));
    return *this;
}

Stream::~Stream() {
    // In a child of fork(), the disk's thread may have been in the middle of any change, and the
    // store is still the parent's. So nothing is destroyed.
    if (streamer_ && streamer_->inherited()) streamer_.release()->abandonFiles();
}

World& Stream::world() {
    return streamer_->world();
}

const World& Stream::world() const {
    return streamer_->world();
}

Status Stream::setAreas(std::span<const Rect> areas) {
    const StandardFloats floats;
    if (streamer_->inherited()) return inheritedError();
    return streamer_->setAreas(areas);
}

std::span<const Rect> Stream::areas() const {
    return streamer_->manifest().areas;
}

bool Stream::runs(Rect cells) const {
    return Simulation::of(world()).grid.runsAll(cells);
}

Status Stream::step() {
    const StandardFloats floats;
    if (streamer_->inherited()) return inheritedError();
    return streamer_->step();
}

std::span<const StreamEvent> Stream::events() const {
    return streamer_->events();
}

Status Stream::commit() {
    const StandardFloats floats;
    if (streamer_->inherited()) return inheritedError();
    return streamer_->startCommit().get();
}

void Stream::startCommit() {
    const StandardFloats floats;
    if (!streamer_->inherited()) streamer_->startCommit();
}

StreamStatus Stream::status() const {
    if (streamer_->inherited()) return {.writeError = inheritedError()};
    return streamer_->status();
}

Status Stream::setGameData(std::span<const std::byte> bytes) {
    return world().setGameData(bytes);
}

std::span<const std::byte> Stream::gameData() const {
    return world().gameData();
}

}  // namespace scree
