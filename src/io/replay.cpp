// A recording is a save of its first moment, followed by the calls (docs/save-format.md).
#include <fmt/format.h>

#include <scree/files.hpp>

#include "base/float_mode.hpp"
#include "base/os.hpp"
#include "input/file_system.hpp"
#include "input/input_error.hpp"
#include "io/limits.hpp"
#include "io/save.hpp"

namespace scree {

struct Playback {
    struct Header {
        std::string version;  ///< Of the Scree that recorded it.
        std::uint64_t lastTick = 0;
    };

    std::string file;
    Header header;
    World world;
    std::uint64_t lastMatch = 0;
    std::vector<MaterialSet> materialSets;
    std::vector<std::byte> bytes;

    // What is still to be played of `materialSets` and `bytes`.
    std::span<const MaterialSet> setsLeft;
    ByteReader calls;
};

static void transfer(Archive& archive, Playback::Header& header) {
    archive.fields<Playback::Header>(header.version, header.lastTick);
}

namespace {

constexpr SectionTag kCallsSection = tagOf("CALL");
constexpr std::size_t kCallBytesPerSection = std::size_t{1} << 26;

Result<std::unique_ptr<Playback>> readRecording(SaveReader& reader, const Execution& execution) {
    std::optional<SaveReader::Section> section = reader.next();
    if (!section || section->tag != kRecordingSection)
        return Error{"it is a save, not a recording"};
    Playback::Header header;
    Archive{section->payload}(header);

    Result<World> world = readStart(reader.next(), reader, execution);
    if (!world) return world.error();
    auto playback = std::make_unique<Playback>(
        Playback{.header = std::move(header), .world = *std::move(world)});
    SectionReader sections(Simulation::of(playback->world));
    while ((section = reader.next())) {
        if (section->tag == kCallsSection) {
            playback->bytes.insert(playback->bytes.end(), section->payload.begin(),
                                   section->payload.end());
        } else if (section->tag == kMaterialsSection) {
            playback->materialSets.push_back(readMaterials(section->payload));
        } else {
            sections.read(section->tag, section->payload);
        }
    }
    playback->lastMatch = playback->world.tick();
    playback->setsLeft = playback->materialSets;
    playback->calls = ByteReader(playback->bytes);
    return playback;
}

Error describeDifference(const Playback& playback) {
    const std::uint64_t tick = playback.world.tick();
    std::string message = fmt::format("{}: tick {} is the first that differs from the recording",
                                      playback.file, tick);
    if (tick > playback.lastMatch + 1) {
        message +=
            fmt::format(", of those that it has a hash for; tick {} matched", playback.lastMatch);
    }
    if (playback.header.version != version()) {
        message += fmt::format("; it is from Scree {}, and hashes hold within one version",
                               inQuotes(playback.header.version));
    }
    return {message};
}

}  // namespace

Result<std::vector<std::byte>> encodeRecording(const World& world) {
    const StandardFloats floats;
    const Simulation& simulation = Simulation::of(world);
    if (!simulation.journal) return Error{"the world is not recording"};
    const Journal& journal = *simulation.journal;
    Result<World> start = World::create({}, {}, {.threads = 1});
    if (!start) return start.error();
    if (const Status restored = start->restore(journal.start); !restored) return restored.error();

    SaveWriter writer;
    Archive header;
    header(Playback::Header{std::string(version()), world.tick()});
    writer.add(kRecordingSection, header.finish());
    writeWorld(*start, writer);
    for (const MaterialSet& set : journal.materialSets) writeMaterials(set, writer);
    for (std::span<const std::byte> left = journal.calls.bytes; !left.empty();) {
        const std::size_t size = std::min(left.size(), kCallBytesPerSection);
        writer.add(kCallsSection, left.first(size));
        left = left.subspan(size);
    }
    // A last hash lets a replay check whatever was done since the one before it.
    Journal last;
    last.add<&CallPlayer::check>(world.hash());
    writer.add(kCallsSection, last.calls.bytes);
    return std::move(writer).finish();
}

Status saveRecording(const World& world, const std::filesystem::path& file) {
    const Result<std::vector<std::byte>> bytes = encodeRecording(world);
    return bytes ? replaceFile(file, *bytes)
                 : Error{os::utf8Of(file) + ": " + bytes.error().message};
}

Result<Replay> Replay::open(const std::filesystem::path& file, const Execution& execution) {
    const StandardFloats floats;
    const Result<std::string> bytes = readFile(file, kMaxSaveBytes);
    if (!bytes) return bytes.error();
    Result<std::unique_ptr<Playback>> playback =
        readGuarded(std::as_bytes(std::span(*bytes)),
                    [&](SaveReader& reader) { return readRecording(reader, execution); });
    if (!playback) return Error{os::utf8Of(file) + ": " + playback.error().message};
    (*playback)->file = os::utf8Of(file);
    return Replay(*std::move(playback));
}

Replay::Replay(std::unique_ptr<Playback> playback) : playback_(std::move(playback)) {}
Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

World& Replay::world() {
    return playback_->world;
}

std::uint64_t Replay::lastTick() const {
    return playback_->header.lastTick;
}

bool Replay::finished() const {
    return playback_->calls.rest.empty();
}

Status Replay::step() {
    const StandardFloats floats;
    Playback& playback = *playback_;
    const std::uint64_t before = playback.world.tick();
    try {
        while (!finished()) {
            const bool checks =
                ByteReader(playback.calls).get<std::uint8_t>() == kCallNumber<&CallPlayer::check>;
            const std::uint64_t tick = playback.world.tick();
            if (tick > before && !checks && tick != playback.header.lastTick) break;
            CallPlayer player{playback.world, playback.setsLeft};
            replayCall(playback.calls, player);
            playback.setsLeft = player.materialSets;
            if (!player.matches) return describeDifference(playback);
            if (checks) playback.lastMatch = tick;
        }
    } catch (const MalformedData& fault) {
        playback.calls = {};
        return Error{fmt::format("{}: the recording is damaged after tick {}: {}", playback.file,
                                 before, fault.what())};
    }
    return {};
}

}  // namespace scree
