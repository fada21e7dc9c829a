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
    std::string file;
    std::string version;  ///< Of the Scree that recorded it.
    World world;
    std::uint64_t lastTick = 0;
    std::uint64_t lastMatch = 0;
    std::vector<MaterialSet> materialSets;
    std::vector<std::byte> bytes;

    // What is still to come of those two.
    std::span<const MaterialSet> setsLeft;
    ByteReader calls{{}};
};

namespace {

constexpr SectionTag kCallsSection = {'C', 'A', 'L', 'L'};
constexpr std::size_t kCallBytesPerSection = std::size_t{1} << 26;

Result<std::unique_ptr<Playback>> readRecording(SaveReader& reader, const Execution& execution) {
    std::optional<SaveReader::Section> section = reader.next();
    if (!section || section->tag != kRecordingSection)
        return Error{"it is a save, not a recording"};
    ByteReader header(section->body);
    std::string version = header.getText();
    const auto lastTick = header.get<std::uint64_t>();

    Result<World> world = readStart(reader.next(), reader, execution);
    if (!world) return world.error();
    auto playback = std::make_unique<Playback>(
        Playback{.version = std::move(version), .world = *std::move(world), .lastTick = lastTick});
    SectionReader sections(Simulation::of(playback->world));
    while ((section = reader.next())) {
        if (section->tag == kCallsSection) {
            playback->bytes.insert(playback->bytes.end(), section->body.begin(),
                                   section->body.end());
        } else if (section->tag == kMaterialsSection) {
            playback->materialSets.push_back(readMaterials(section->body));
        } else {
            sections.read(section->tag, section->body);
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
    if (playback.version != version()) {
        message += fmt::format("; it is from Scree {}, and hashes hold within one version",
                               inQuotes(playback.version));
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
    ByteWriter out;
    out.putText(version());
    out.put(world.tick());
    writer.add(kRecordingSection, out.bytes());
    writeWorld(*start, writer);
    for (const MaterialSet& set : journal.materialSets) writeMaterials(set, writer);
    for (std::span<const std::byte> left = journal.calls.bytes(); !left.empty();) {
        const std::size_t size = std::min(left.size(), kCallBytesPerSection);
        writer.add(kCallsSection, left.first(size));
        left = left.subspan(size);
    }
    // So that the end is checked, whatever was done since the last hash.
    out.clear();
    out.put(Call::Check, world.hash());
    writer.add(kCallsSection, out.bytes());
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
    return playback_->lastTick;
}

bool Replay::finished() const {
    return playback_->calls.done();
}

Status Replay::step() {
    const StandardFloats floats;
    Playback& playback = *playback_;
    const std::uint64_t before = playback.world.tick();
    try {
        while (!finished()) {
            const bool checks = ByteReader(playback.calls).get<Call>() == Call::Check;
            const std::uint64_t tick = playback.world.tick();
            if (tick > before && !checks && tick != playback.lastTick) break;
            if (!replayCall(playback.calls, playback.setsLeft, playback.world)) {
                return describeDifference(playback);
            }
            if (checks) playback.lastMatch = tick;
        }
    } catch (const MalformedData& fault) {
        playback.calls = ByteReader({});
        return Error{fmt::format("{}: the recording is damaged after tick {}: {}", playback.file,
                                 before, fault.what())};
    }
    return {};
}

}  // namespace scree
