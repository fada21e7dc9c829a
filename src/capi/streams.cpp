// The calls of scree.h for streaming.
#include "capi/handles.hpp"
#include "grid/chunk.hpp"

using namespace scree;
using namespace scree::c;

namespace {

static_assert(SCREE_USUAL_TEMPERATURE == Stencil::kUsualTemperature);
static_assert(StreamEvent::Kind{SCREE_LOADED} == StreamEvent::Kind::Loaded);

scree_stream_event describeStreamEvent(const StreamEvent& event) {
    return {sizeof(scree_stream_event), static_cast<std::int32_t>(event.kind),
            toC(event.chunk),           number(event.body),
            number(event.joint),        number(event.character),
            number(event.flow),         number(event.sensor)};
}

Status toStatus(const char* error) {
    return error != nullptr ? Status(Error{error}) : Status{};
}

class CallbackStore : public Store {
public:
    explicit CallbackStore(const scree_store& calls) : calls_(calls) {
        if (calls.read == nullptr || calls.write == nullptr || calls.commit == nullptr)
            failNull("one of the store's calls");
    }

    Result<std::vector<std::byte>> read(std::uint64_t key) override {
        const void* bytes = nullptr;
        std::size_t count = 0;
        if (const char* error = calls_.read(calls_.user, key, &bytes, &count)) return Error{error};
        return twins<std::byte>(
            array(static_cast<const std::byte*>(bytes), count, "what the store read"));
    }

    Status write(std::span<const Record> records) override {
        std::vector<scree_record> given;
        for (const auto& [key, bytes] : records) given.push_back({key, bytes.data(), bytes.size()});
        return toStatus(calls_.write(calls_.user, given.data(), given.size()));
    }

    Status commit() override { return toStatus(calls_.commit(calls_.user)); }

private:
    scree_store calls_;
};

Generator toGenerator(const scree_generator* generator) {
    if (generator == nullptr) return {};
    const scree_generator given = readGrown(generator, "generator");
    Generator made{given.name != nullptr ? given.name : ""};
    for (const char* name : array(given.palette, given.palette_count, "palette"))
        made.palette.emplace_back(&need(name, "a name in the palette"));
    if (given.fill == nullptr) return made;
    made.fill = [given](std::uint64_t seed, Stencil& chunk) {
        std::vector<scree_color> art(chunk.materials.size());
        if (!given.fill(given.user, seed, toC(chunk.rect), chunk.materials.data(), art.data()))
            throw std::runtime_error("the generator failed");
        if (std::ranges::any_of(art, &scree_color::a)) chunk.art = twins<Color>(std::span(art));
        if (given.warm == nullptr) return;
        chunk.temperatures.assign(art.size(), Stencil::kUsualTemperature);
        if (!given.warm(given.user, seed, toC(chunk.rect), chunk.materials.data(),
                        chunk.temperatures.data()))
            throw std::runtime_error("the generator failed");
    };
    return made;
}

/// Never destroyed, since a stream may still be generating as the process exits.
const Generator& caves() {
    static const Generator& generator = *new Generator(caveGenerator());
    return generator;
}

bool fillCaves(void* /*user*/, std::uint64_t seed, scree_rect chunk, scree_material* cells,
               scree_color* /*art*/) {
    return SCREE_OK == call([&] {
               if (fromC(chunk) != cellsOf(chunkOf({chunk.x, chunk.y})))
                   succeed(Error{"the rectangle is not a chunk"});
               Stencil made{fromC(chunk), std::vector<MaterialId>(kChunkSide * kChunkSide)};
               caves().fill(seed, made);
               std::ranges::copy(made.materials, &need(cells, "cells"));
           });
}

Stream openStream(const scree_stream_def& def) {
    const auto background = toEnum(def.background, SCREE_BACKGROUND_OFF, "background");
    StreamDef own{def.world != nullptr ? toWorldDef(def.world) : WorldDef{},
                  def.materials != nullptr ? materialSets()[def.materials] : MaterialSet{},
                  toGenerator(def.generator),
                  toExecution(def.execution),
                  def.read_only,
                  when(background != SCREE_BACKGROUND_DEFAULT, background == SCREE_BACKGROUND_ON),
                  def.rollback_ticks};
    if (def.store == nullptr) return valueOf(Stream::open(toPath(def.file), std::move(own)));
    if (def.file != nullptr) succeed(Error{"a stream takes a file or a store, not both"});
    return valueOf(
        Stream::open(std::make_unique<CallbackStore>(sized(def.store, "store")), std::move(own)));
}

Stream& streamOf(scree_stream handle) {
    return streams()[handle].stream;
}

}  // namespace

scree_status scree_cave_generator(scree_generator* generator) {
    return call([&] {
        static const std::vector<const char*> kPalette = [] {
            std::vector<const char*> names;
            for (const std::string& name : caves().palette) names.push_back(name.c_str());
            return names;
        }();
        writeGrown(
            generator, "generator",
            {sizeof *generator, caves().name.c_str(), kPalette.size(), kPalette.data(), fillCaves});
    });
}

scree_status scree_stream_open(const scree_stream_def* def, scree_stream* out) {
    return call([&] {
        scree_stream& made = need(out, "out");
        auto slot = std::make_unique<StreamSlot>(StreamSlot{openStream(readGrown(def, "def"))});
        slot->world = worlds().add(std::make_unique<WorldSlot>(WorldSlot{.stream = &slot->stream}));
        made = streams().add(std::move(slot));
    });
}

scree_status scree_stream_close(scree_stream stream) {
    return call([&] { worlds().remove(streams().remove(stream)->world); });
}

scree_status scree_stream_world(scree_stream stream, scree_world* out) {
    return call([&] { need(out, "out") = streams()[stream].world; });
}

scree_status scree_stream_set_areas(scree_stream stream, const scree_rect* areas, size_t count) {
    return call(
        [&] { succeed(streamOf(stream).setAreas(twins<Rect>(array(areas, count, "areas")))); });
}

scree_status scree_stream_list_areas(scree_stream stream, scree_rect* out, size_t capacity,
                                     size_t* count) {
    return call([&] {
        list(streamOf(stream).areas(), out, capacity, count, [](Rect area) { return toC(area); });
    });
}

scree_status scree_stream_list_events(scree_stream stream, scree_stream_event* out, size_t capacity,
                                      size_t* count) {
    return call(
        [&] { list(streamOf(stream).events(), out, capacity, count, describeStreamEvent); });
}

scree_status scree_stream_runs(scree_stream stream, scree_rect cells, bool* out) {
    return call([&] { need(out, "out") = streamOf(stream).runs(fromC(cells)); });
}

scree_status scree_stream_commit(scree_stream stream, bool wait) {
    return call([&] {
        if (wait) return succeed(streamOf(stream).commit());
        streamOf(stream).startCommit();
    });
}

scree_status scree_stream_get_state(scree_stream stream, scree_stream_state* out) {
    return call([&] {
        sized(out, "out");
        StreamSlot& slot = streams()[stream];
        const StreamStatus status = slot.stream.status();
        slot.writeError = status.writeError.value_or(Error{}).message;
        *out = {sizeof *out,           status.runningChunks,
                status.committing,     status.committedTick,
                status.unwrittenBytes, status.writeError ? slot.writeError.c_str() : nullptr};
    });
}

scree_status scree_stream_set_game_data(scree_stream stream, const void* bytes, size_t count) {
    return call([&] {
        succeed(streamOf(stream).setGameData(
            array(static_cast<const std::byte*>(bytes), count, "bytes")));
    });
}

scree_status scree_stream_get_game_data(scree_stream stream, const void** bytes, size_t* count) {
    return call([&] {
        need(bytes, "bytes");
        need(count, "count");
        const std::span<const std::byte> data = streamOf(stream).gameData();
        *bytes = data.data();
        *count = data.size();
    });
}

scree_status scree_back_up_store(const char* file, const char* backup) {
    return call([&] { succeed(backUpStore(toPath(file), toPath(&need(backup, "backup")))); });
}
