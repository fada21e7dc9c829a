// Models. Each section of an input is a file "a.TAG", and the first is opened. One that is tagged
// "json" becomes a GLB, with the next as its binary chunk.
#include <algorithm>

#include "base/archive.hpp"
#include "fuzz/sections.hpp"
#include "fuzz/support.hpp"
#include "scene3d/models/model.hpp"
#include "scene3d/models/reading.hpp"

namespace scree::fuzz {
namespace {

std::string packGlb(std::string text, std::string_view binary) {
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string_view json = text;
    ByteWriter out;
    out.putAll(bytesOf("glTF"));
    out.put(2, static_cast<std::uint32_t>(28 + json.size() + binary.size()));
    for (const auto& [type, chunk] : {std::pair{"JSON", json}, {"BIN\0", binary}}) {
        out.put(static_cast<std::uint32_t>(chunk.size()));
        out.putAll(bytesOf({type, 4}));
        out.putAll(bytesOf(chunk));
    }
    return std::string(textOf(out.bytes));
}

bool runModel(std::string_view input) {
    Sections files = splitSections(input);
    if (files.size() > 1 && files[0].tag == "json")
        files[0] = {"glb ", packGlb(files[0].body, files[1].body)};
    const Scratch scratch;
    std::filesystem::path first;
    for (const auto& [tag, body] : files) {
        constexpr std::array<std::string_view, 5> kTags{"gltf", "glb ", "bin ", "obj ", "mtl "};
        if (std::ranges::find(kTags, tag) == kTags.end()) continue;
        const auto file = scratch.write("a." + tag.substr(0, tag.find(' ')), body);
        if (first.empty()) first = file;
    }
    const Result<scene3d::Model> model = scene3d::loadModel(first);
    if (!taken(model)) return false;
    expect(model->indices.size() == 3 * model->colors.size() &&
               std::ranges::max(model->indices) < model->vertices.size(),
           "a triangle has three vertices and a colour");
    for (const occlusion::Vec3& vertex : model->vertices)
        expect(scene3d::faultOf(vertex).empty(), "a vertex is in range");
    return true;
}

/// What the accessors of a.gltf read.
std::string sampleBuffer() {
    ByteWriter out;
    for (const int value : {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1}) out.put(static_cast<float>(value));
    for (const int index : {0, 1, 2, 2, 1, 3}) out.put(static_cast<std::uint16_t>(index));
    for (int index = 0; index < 32; ++index) out.put(index % 16 % 5 == 0 ? 1.0F : 0.0F);
    for (int index = 0; index < 16; ++index) out.put(static_cast<std::uint8_t>(index % 2));
    return std::string(textOf(out.bytes));
}

Inputs modelSeeds() {
    const auto seed = [](const std::string& name) {
        return contentsOf("fuzz/seeds/models/" + name);
    };
    const Section buffer{"bin ", sampleBuffer()};
    const std::string gltf = seed("a.gltf");
    std::string json = gltf;
    json.replace(json.find("\"uri\""), 5, "\"name\"");
    return {joinSections({{"gltf", gltf}, buffer}), joinSections({{"json", json}, buffer}),
            joinSections({{"glb ", packGlb(json, buffer.body)}}),
            joinSections({{"gltf", seed("embedded.gltf")}}),
            joinSections({{"obj ", seed("a.obj")}, {"mtl ", seed("a.mtl")}})};
}

}  // namespace

Target modelsTarget() {
    return {"models", Form::Sections, runModel, modelSeeds};
}

}  // namespace scree::fuzz
