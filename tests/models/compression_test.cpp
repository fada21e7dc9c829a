// glTF whose meshes the codecs' own encoders have compressed.
#include <algorithm>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "model_files.hpp"

namespace scree::scene3d {
namespace {

constexpr std::array<float, 12> kCorners{0, 0, 0, 4, 0, 0, 0, 2, 0, 4, 2, -1};
constexpr std::array<unsigned, 6> kIndices{0, 1, 2, 2, 1, 3};

class CompressedGltf : public ModelFiles {
protected:
    /// `members` are the document's accessors, views and primitive. `data` is buffer 0.
    fs::path file(bool binary, std::string data, const std::string& members,
                  const std::string& otherBuffers = "") const {
        const auto word = [](std::size_t number) {
            const auto value = static_cast<std::uint32_t>(number);
            return std::string(reinterpret_cast<const char*>(&value), sizeof value);
        };
        data.resize((data.size() + 3) / 4 * 4);
        std::string json =
            fmt::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{{}"byteLength":{}}}{}],{}}})",
                        binary ? "" : R"("uri":"a.bin",)", data.size(), otherBuffers, members);
        write("a.bin", data);
        if (!binary) return write("a.gltf", json);
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const std::string chunks =
            word(json.size()) + "JSON" + json + word(data.size()) + "BIN" + '\0' + data;
        return write("a.glb", "glTF" + word(2) + word(12 + chunks.size()) + chunks);
    }

    fs::path draco(const std::string& data, int positionId = 0) const {
        return file(true, data,
                    fmt::format(R"(
"extensionsRequired":["KHR_draco_mesh_compression"],
"bufferViews":[{{"buffer":0,"byteLength":{}}}],
"accessors":[{{"componentType":5126,"type":"VEC3","count":4}},
  {{"componentType":5121,"normalized":true,"type":"VEC3","count":4}},
  {{"componentType":5123,"type":"SCALAR","count":6}}],
"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"COLOR_0":1}},"indices":2,"extensions":{{
  "KHR_draco_mesh_compression":{{"bufferView":0,"attributes":{{"POSITION":{},"COLOR_0":1}}}}}}}}]}}])",
                                data.size(), positionId));
    }

    static std::string dracoData() {
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(2);
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
        const std::array<std::uint8_t, 3> orange{255, 55, 0};
        for (unsigned face = 0; face < 2; ++face) {
            const auto corner = [&](unsigned i) {
                return &kCorners.at(3UL * kIndices[3 * face + i]);
            };
            builder.SetAttributeValuesForFace(0, draco::FaceIndex(face), corner(0), corner(1),
                                              corner(2));
            builder.SetPerFaceAttributeValueForFace(1, draco::FaceIndex(face), orange.data());
        }
        draco::Encoder encoder;
        encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
        draco::EncoderBuffer encoded;
        EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
        return {encoded.data(), encoded.size()};
    }

    /// The positions go through a filter, and the fallback buffer is longer than the file.
    fs::path meshopt(bool binary, int stride = 12, std::size_t bytesCut = 0, int count = 4) const {
        std::array<unsigned char, 1024> bytes{};
        std::array<std::uint32_t, 12> filtered{};
        // A 24-bit mantissa under an exponent of -1.
        std::ranges::transform(kCorners, filtered.begin(), [](float value) {
            return 0xff000000U | static_cast<std::uint32_t>(static_cast<int>(2 * value));
        });
        const std::size_t vertices =
            meshopt_encodeVertexBuffer(bytes.data(), 512, filtered.data(), 4, 12);
        const std::size_t indices = meshopt_encodeIndexBuffer(&bytes[512], 512, kIndices.data(), 6);
        return file(
            binary, {bytes.begin(), bytes.end()},
            fmt::format(R"(
"extensionsRequired":["EXT_meshopt_compression"],
"bufferViews":[{{"buffer":1,"byteLength":48,"extensions":{{"EXT_meshopt_compression":{{"buffer":0,
    "byteLength":{},"byteStride":{},"count":{},"mode":"ATTRIBUTES","filter":"EXPONENTIAL"}}}}}},
  {{"buffer":1,"byteOffset":48,"byteLength":12,"extensions":{{"EXT_meshopt_compression":{{"buffer":0,
    "byteOffset":512,"byteLength":{},"byteStride":2,"count":6,"mode":"TRIANGLES"}}}}}}],
"accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":4}},
  {{"bufferView":1,"componentType":5123,"type":"SCALAR","count":6}}],
"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}}])",
                        vertices - bytesCut, stride, count, indices),
            R"(,{"byteLength":9000,"extensions":{"EXT_meshopt_compression":{"fallback":true}}})");
    }

    /// The codecs may reorder triangles and their corners.
    static void expectQuad(const Model& model) {
        Points corners = cornersOf(model);
        std::ranges::sort(corners);
        EXPECT_EQ(corners,
                  (Points{{0, 0, 0}, {0, 2, 0}, {0, 2, 0}, {4, 0, 0}, {4, 0, 0}, {4, 2, -1}}));
    }
};

TEST_F(CompressedGltf, ReadsDraco) {
    const Model model = open(draco(dracoData()));
    expectQuad(model);
    EXPECT_EQ(model.colors.at(0), (Color{255, 128, 0}));
}

TEST_F(CompressedGltf, ReadsMeshopt) {
    expectQuad(open(meshopt(true)));
    expectQuad(open(meshopt(false)));
}

TEST_F(CompressedGltf, RefusesDamageWithItsPlace) {
    const std::string data = dracoData();
    expectRefused(draco(data.substr(0, data.size() / 2)),
                  "mesh 0, primitive 0: its Draco data is damaged");
    expectRefused(draco(data, 7), "has no attribute 7");
    expectRefused(draco(data, -1), "needs 'POSITION' as a whole number");
    expectRefused(meshopt(true, 12, 9), "buffer view 0: its meshopt data is damaged");
    expectRefused(meshopt(true, 7), "for 4 elements of 7 bytes");
    expectRefused(meshopt(true, 12, 0, 50'000'000), "is too short for 50000000 elements");
}

}  // namespace
}  // namespace scree::scene3d
