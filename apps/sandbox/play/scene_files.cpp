#include "sandbox/play/scene_files.hpp"

#include <algorithm>
#include <fstream>
#include <utility>

#include "base/os.hpp"
#include "base/text.hpp"
#include "common/scene_argument.hpp"
#include "input/text_faults.hpp"
#include "scene3d/scene3d_files.hpp"

namespace scree::sandbox {
namespace {

constexpr Rect kBlankBounds{0, 0, 480, 270};

Result<World> openWorld(const std::string& scene, const LoadOptions& options) {
    if (namesFile(os::pathOf(scene))) return loadWorld(os::pathOf(scene), options);
    if (scene != kBlankScene) return loadBuiltinScene(scene, options);
    return World::create({.bounds = kBlankBounds, .seed = options.seed.value_or(1)},
                         builtinMaterials(), options.execution);
}

Result<MaterialSet> withFiles(MaterialSet set, const std::vector<std::filesystem::path>& files,
                              const WarningHandler& onWarning) {
    for (const std::filesystem::path& file : files) {
        Result<MaterialSet> more = loadMaterials(file, std::move(set), onWarning);
        if (!more) return more;
        set = *std::move(more);
    }
    // A file that is applied twice must not make its reactions twice as likely.
    for (auto each = set.reactions.begin(); !files.empty() && each != set.reactions.end(); ++each)
        set.reactions.erase(std::remove(each + 1, set.reactions.end(), *each), set.reactions.end());
    return set;
}

/// Judges by the text alone, so that a faulty material file is still reported as one.
bool holdsOnlyMaterials(const std::filesystem::path& file) {
    std::error_code unreadable;
    if (!is_regular_file(file, unreadable)) return false;
    std::ifstream text(file);
    bool materials = false;
    for (std::string line; std::getline(text, line);) {
        line = foldCase(line.substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
        line.erase(0, line.find_first_not_of(" \t["));
        if (line.starts_with("world") || line.starts_with("place")) return false;
        materials = materials || line.starts_with("materials") || line.starts_with("reaction");
    }
    return materials;
}

}  // namespace

std::string extensionOf(const std::filesystem::path& file) {
    return foldCase(file.extension().string());
}

SceneKind kindOf(const std::string& scene) {
    if (scene == kCaveScene || isStore(os::pathOf(scene))) return SceneKind::Store;
    if (!namesFile(os::pathOf(scene))) {
        const bool weather =
            std::ranges::count(scene3d::builtinScene3dNames(), foldCase(scene)) > 0;
        return weather ? SceneKind::Weather : SceneKind::World;
    }
    if (scene3d::isScene3dFile(os::pathOf(scene))) return SceneKind::Weather;
    const bool materials =
        extensionOf(os::pathOf(scene)) == ".toml" && holdsOnlyMaterials(os::pathOf(scene));
    return materials ? SceneKind::Materials : SceneKind::World;
}

SceneFiles::SceneFiles(std::string scene, std::vector<std::filesystem::path> materials,
                       LoadOptions options)
    : scene_(std::move(scene)), materials_(std::move(materials)), options_(std::move(options)) {}

WarningHandler SceneFiles::keepWarnings() {
    return [this](const std::string& warning) { warnings_.push_back(warning); };
}

Result<World> SceneFiles::read() {
    warnings_.clear();
    std::vector<std::filesystem::path> files;
    LoadOptions options = options_;
    options.onWarning = keepWarnings();
    // A save changes when the sandbox writes it, which is no reason to start over.
    if (namesFile(os::pathOf(scene_)) && extensionOf(os::pathOf(scene_)) != ".scree")
        options.filesRead = &files;
    Result<World> world = openWorld(scene_, options);
    files.insert(files.end(), materials_.begin(), materials_.end());
    if (!world) {
        for (const std::filesystem::path& file : files) watch_.add(file);
        return world;
    }
    watch_.watchOnly(files);
    if (materials_.empty()) return world;
    const Result<MaterialSet> set = withFiles(world->materials(), materials_, options.onWarning);
    if (!set) return set.error();
    if (const Status applied = world->setMaterials(*set); !applied) return applied.error();
    return world;
}

Result<World> SceneFiles::load() {
    Result<World> world = read();
    if (world && namesFile(os::pathOf(scene_)) && extensionOf(os::pathOf(scene_)) == ".toml")
        start_ = world->snapshot();
    if (world) layoutInDoubt_ = false;
    return world;
}

Status SceneFiles::addMaterials(const std::filesystem::path& file, Document& document) {
    const Result<MaterialSet> set = withFiles(document.world().materials(), {file}, keepWarnings());
    if (!set) return set.error();
    if (Status tuned = document.tune(*set); !tuned) return tuned;
    std::erase(materials_, file);
    materials_.push_back(file);
    watch_.add(file);
    return {};
}

/// Whether the scene differs from what it was in nothing but its materials.
bool SceneFiles::sameLayout(World& fresh) const {
    const Snapshot now = fresh.snapshot();
    const MaterialSet materials = fresh.materials();
    if (!fresh.restore(start_)) return false;
    const MaterialSet old = fresh.materials();
    // Both go through a change of materials, which wakes them alike.
    const auto hashOf = [&](const Snapshot& snapshot) -> std::optional<std::uint64_t> {
        if (!fresh.restore(snapshot) || !fresh.setMaterials(old) ||
            !fresh.setMaterials(materials)) {
            return {};
        }
        return fresh.hash();
    };
    const std::optional<std::uint64_t> before = hashOf(start_);
    const bool same = before && before == hashOf(now);
    return fresh.restore(now) && same;
}

Result<Reload> SceneFiles::poll(Document& document) {
    const std::vector<std::filesystem::path> changed = watch_.poll();
    if (changed.empty()) return Reload::Nothing;
    for (const std::filesystem::path& file : changed) {
        if (std::ranges::count(materials_, file) > 0) continue;
        layoutInDoubt_ =
            layoutInDoubt_ || file == os::pathOf(scene_) || extensionOf(file) != ".toml";
    }
    Result<World> fresh = read();
    if (!fresh) return fresh.error();

    const bool newLayout = layoutInDoubt_ && !sameLayout(*fresh);
    // Even edits that are saved count, or the next save would replace them with the bare scene.
    if (newLayout && !document.modified() && document.history().revision() == 0) {
        start_ = fresh->snapshot();
        layoutInDoubt_ = false;
        document.reset(*std::move(fresh));
        return Reload::Scene;
    }
    if (const Status tuned = document.tune(fresh->materials()); !tuned) {
        return Error{changed.front().string() + ": " + tuned.error().message};
    }
    layoutInDoubt_ = newLayout;
    return newLayout ? Reload::Withheld : Reload::Materials;
}

}  // namespace scree::sandbox
