#include "cli/file_info.hpp"

#include <fmt/format.h>

#include <scree/files.hpp>
#include <scree/streaming.hpp>

#include "base/os.hpp"
#include "cli/console.hpp"
#include "cli/open_scene.hpp"

namespace scree::cli {
namespace {

/// Each fact, both as a row for a person and as a member for a program.
class Facts {
public:
    void add(const char* key, const char* label, const std::string& text, Json json) {
        table_.push_back({label, text});
        members_[key] = std::move(json);
    }
    void addText(const char* key, const char* label, const std::string& text) {
        add(key, label, text, text);
    }
    void addNumber(const char* key, const char* label, std::uint64_t number) {
        add(key, label, fmt::to_string(number), number);
    }
    void addRect(const char* key, const char* label, std::optional<Rect> rect, const char* unset) {
        if (!rect) return add(key, label, unset, nullptr);
        const auto [x, y, width, height] = *rect;
        add(key, label, fmt::format("{},{},{},{}", x, y, width, height), {x, y, width, height});
    }
    void addList(const char* key, const char* label, const std::vector<std::string>& lines,
                 Json json) {
        for (const std::string& line : lines)
            table_.push_back({&line == lines.data() ? label : "", line});
        members_[key] = std::move(json);
    }

    std::string format(bool asJson) const {
        return asJson ? formatJson(members_) : formatTable(table_);
    }

private:
    Table table_;
    Json members_;
};

void addContents(const StoreInfo& info, Facts& facts) {
    facts.addNumber("tick", "Tick", info.tick);
    facts.addNumber("seed", "Seed", info.world.seed);
    facts.addRect("bounds", "Bounds", info.world.bounds, "endless");
    facts.addNumber("bodies", "Bodies", info.bodies);
    facts.addNumber("characters", "Characters", info.characters);
    facts.addNumber("particles", "Particles", info.particles);
    std::vector<std::string> lines;
    Json counts = Json::object();
    for (std::size_t id = 1; id < info.counts.size(); ++id) {
        if (info.counts[id] == 0) continue;
        lines.push_back(fmt::format("{} {}", info.counts[id], info.materials[id]));
        counts[info.materials[id]] = info.counts[id];
    }
    facts.addList("counts", "Cells", lines, counts);

    lines.clear();
    for (const Error& fault : info.faults) lines.push_back(fault.message);
    facts.addList("faults", "Damage", lines.empty() ? std::vector<std::string>{"none"} : lines,
                  lines);
}

/// Loading the save has already checked all of it.
StoreInfo describe(const World& world) {
    StoreInfo info{.world = world.def(),
                   .tick = world.tick(),
                   .bodies = world.bodies().size(),
                   .characters = world.characters().size(),
                   .particles = world.particleCount(),
                   .counts = world.counts()};
    for (std::size_t id = 0; id < info.counts.size(); ++id)
        info.materials.emplace_back(world.materialName(static_cast<MaterialId>(id)));
    return info;
}

}  // namespace

Status showFileInfo(const std::string& file, bool json) {
    Facts facts;
    facts.addText("file", "File", file);
    if (!isStore(os::pathOf(file))) {
        const Result<World> world = openScene(file, {.execution = {.threads = 1}});
        if (!world) return world.error();
        facts.addText("kind", "Kind", "world");
        addContents(describe(*world), facts);
        return print(facts.format(json));
    }
    const Result<StoreInfo> info = inspectStore(os::pathOf(file));
    if (!info) return info.error();
    facts.addText("kind", "Kind", "store");
    facts.addNumber("format", "Format", static_cast<std::uint64_t>(info->format));
    facts.addText("generator", "Generator", info->generator);
    facts.addNumber("chunks", "Stored chunks", info->chunks);
    facts.addRect("extent", "Their extent",
                  info->chunks > 0 ? std::optional(info->extent) : std::nullopt, "none");
    addContents(*info, facts);
    const Status printed = print(facts.format(json));
    return printed && !info->faults.empty() ? info->faults.front() : printed;
}

}  // namespace scree::cli
