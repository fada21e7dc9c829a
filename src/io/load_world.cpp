#include <span>
#include <utility>

#include <scree/files.hpp>

#include "base/os.hpp"
#include "base/text.hpp"
#include "input/file_system.hpp"
#include "input/warnings.hpp"
#include "io/builtin.hpp"
#include "io/limits.hpp"
#include "io/picture_stencil.hpp"
#include "io/save_container.hpp"
#include "io/scene_files.hpp"
#include "io/scene_reader.hpp"

namespace scree {
namespace {

namespace fs = std::filesystem;

MaterialSet materialsOf(const LoadOptions& options) {
    return options.materials ? *options.materials : readBuiltinMaterials();
}

World openScene(const fs::path& file, const LoadOptions& options) {
    const Value scene =
        parseDocument(orThrow(readThrough(options.reader, file, kMaxTextBytes)), os::utf8Of(file));
    return readScene(scene, file.parent_path(), materialsOf(options), options);
}

World openPicture(const fs::path& file, const LoadOptions& options) {
    const Location where = Location::wholeFile(os::utf8Of(file));
    const Picture picture =
        orFail(decodePng(orThrow(readThrough(options.reader, file, kMaxPictureBytes))), where);
    WorldDef def{.bounds = Rect{0, 0, picture.width, picture.height}};
    def.seed = options.seed.value_or(def.seed);
    World world = orThrow(World::create(def, materialsOf(options), options.execution));
    PictureStencil drawn =
        orFail(keyedStencil(picture, {}, Palette(world.materials()), world), where);
    orFail(world.place({.shape = std::move(drawn.stencil)}), where);
    Warnings warnings;
    for (const std::string& doubt : drawn.doubts) warnings.add(where, doubt);
    warnings.deliver(options.onWarning);
    return world;
}

World openSave(const fs::path& file, const LoadOptions& options) {
    const std::string bytes = orThrow(readThrough(options.reader, file, kMaxSaveBytes));
    return orFail(decodeSave(std::as_bytes(std::span(bytes)), options),
                  Location::wholeFile(os::utf8Of(file)));
}

World openAny(const fs::path& file, const LoadOptions& options) {
    const std::string start =
        orThrow(options.reader ? readThrough(options.reader, file, kMaxSaveBytes)
                               : readFileStart(file, kStoreSignature.size()));
    if (start.starts_with(kStoreSignature))
        fail(Location::wholeFile(os::utf8Of(file)), "it is a store, which Stream::open() opens");
    if (start.starts_with(kSaveSignature)) return openSave(file, options);
    orFail(refuseOtherPictures(start), Location::wholeFile(os::utf8Of(file)));
    const std::string extension = foldCase(os::utf8Of(file.extension()));
    if (extension == ".toml") return openScene(file, options);
    if (extension == ".png") return openPicture(file, options);
    if (extension == ".scree") return openSave(file, options);
    if (start.starts_with(kPngSignature)) return openPicture(file, options);
    return openScene(file, options);
}

}  // namespace

Result<World> loadWorld(const fs::path& file, const LoadOptions& options) {
    if (options.filesRead != nullptr) options.filesRead->push_back(file);
    return reported(os::utf8Of(file), [&] { return openAny(file, options); });
}

}  // namespace scree
