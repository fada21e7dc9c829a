#include "scene3d/models/model.hpp"

#include <string>
#include <utility>

#include "base/text.hpp"
#include "input/input_error.hpp"
#include "scene3d/models/reading.hpp"

namespace scree::scene3d {
namespace {

bool hasEnding(const std::filesystem::path& file, std::string_view ending) {
    return foldCase(file.filename().string()).ends_with(ending);
}

}  // namespace

bool isModelFile(const std::filesystem::path& file) {
    return hasEnding(file, ".gltf") || hasEnding(file, ".glb") || hasEnding(file, ".obj");
}

Result<Model> loadModel(const std::filesystem::path& file) {
    return reported(file.string(), [&] {
        const Location where = Location::wholeFile(file.string());
        if (!isModelFile(file)) fail(where, "is not a .gltf, .glb or .obj file");
        std::string bytes = orThrow(readFile(file, kMaxModelBytes));
        if (bytes.empty()) fail(where, "is empty");
        if (isLfsPointer(bytes)) fail(where, kLfsPointerCause);
        Model model =
            hasEnding(file, ".obj") ? readObj(file, std::move(bytes)) : readGltf(file, bytes);
        if (model.indices.empty()) fail(where, "has no triangles (points and lines do not count)");
        model.files.push_back(file);
        return model;
    });
}

}  // namespace scree::scene3d
