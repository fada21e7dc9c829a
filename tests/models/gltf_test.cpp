#include <limits>
#include <map>
#include <string>

#include "model_files.hpp"

namespace scree::scene3d {
namespace {

constexpr int kUnsignedByte = 5121;
constexpr int kShort = 5122;
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

template <class T>
std::string bytesOf(std::initializer_list<T> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i) result += text;
    return result;
}

/// Starts as one node with one triangle, whose positions are accessor 0.
class Gltf : public ModelFiles {
protected:
    Gltf() { add(bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}), kFloat, "VEC3", 3); }

    /// Adds a buffer view and an accessor, which get the same number.
    void add(const std::string& bytes, int component, std::string_view type, int count,
             std::string_view accessorKeys = "", std::string_view viewKeys = "") {
        const char* comma = accessors++ == 0 ? "" : ",";
        lists["bufferViews"] += fmt::format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}{}}})",
                                            comma, data.size(), bytes.size(), viewKeys);
        lists["accessors"] +=
            fmt::format(R"({}{{"bufferView":{},"componentType":{},"type":"{}","count":{}{}}})",
                        comma, accessors - 1, component, type, count, accessorKeys);
        data += bytes;
    }

    void setPrimitive(std::string_view keys) {
        lists["meshes"] = fmt::format(R"({{"primitives":[{{{}}}]}})", keys);
    }

    std::string json(std::string_view uriKey) const {
        std::string text =
            fmt::format(R"({{"asset":{{"version":"2.0"}},{}"buffers":[{{{}"byteLength":{}}}])",
                        rootKeys, uriKey, data.size());
        for (const auto& [key, list] : lists) text += fmt::format(",\n\"{}\":[{}]", key, list);
        return text + "}";
    }

    fs::path naming(std::string_view uri) const {
        return write("a.gltf", json(fmt::format(R"("uri":"{}",)", uri)));
    }

    fs::path file() const {
        write("a.bin", data);
        return naming("a.bin");
    }

    std::string glb() const {
        const auto word = [](std::size_t n) { return bytesOf({static_cast<std::uint32_t>(n)}); };
        std::string text = json("");
        text.resize((text.size() + 4) / 4 * 4, '\0');
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(data.size()) + "BIN" + '\0' + data;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    /// Expects a refusal while one list is replaced.
    void expectRefusedWith(const std::string& key, std::string list, const std::string& cause) {
        std::swap(lists[key], list);
        expectRefused(file(), cause);
        lists[key] = list;
    }

    Points corners() const { return cornersOf(open(file())); }

    std::map<std::string, std::string> lists{
        {"nodes", R"({"mesh":0})"},
        {"meshes", R"({"primitives":[{"attributes":{"POSITION":0}}]})"}};
    std::string rootKeys;
    std::string data;
    int accessors = 0;
};

TEST_F(Gltf, FindsItsBufferWhereverItIs) {
    write("Data/My a+b.bin", data + "padding");
    write("100%25.bin", data);
    for (const char* uri :
         {"Data/My%20a+b.bin", R"(data\\my a%2Bb.BIN)", R"(C:\\art\\100%25.bin)",
          "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
        EXPECT_EQ(cornersOf(open(naming(uri))), kTriangle) << uri;
    }
    EXPECT_EQ(cornersOf(open(write("a.glb", glb()))), kTriangle);
    EXPECT_EQ(cornersOf(open(write("b.gltf", "\xef\xbb\xbf" + json(R"("uri":"100%2525.bin",)")))),
              kTriangle);
}

TEST_F(Gltf, IsUtf8WithAnyLineEnds) {
    const std::string text = json(R"("uri":"a.bin",)");
    write("a.bin", data);
    std::string spread = "\r\n";
    for (const char c : text) spread += c == ':' ? "\r\n:" : std::string(1, c);
    EXPECT_EQ(cornersOf(open(write("a.gltf", spread))), kTriangle);
    expectRefused(write("a.gltf", "{\"a\":\"\xfc\"," + text.substr(1)), "save it as UTF-8");
    expectRefused(write("a.gltf", std::string("\xff\xfe{\0}\0", 6)), "save it as UTF-8");
}

TEST_F(Gltf, IntegersThatWouldBeMisreadAreRefused) {
    for (const std::string offset : {"1e3", "4.0", "-1", "4294967296", "\"4\""}) {
        expectRefusedWith("bufferViews",
                          R"({"buffer":0,"byteLength":36,"byteOffset":)" + offset + "}",
                          "'byteOffset' in 'bufferViews' must be a whole number");
    }
    setPrimitive(R"("attributes":{"POSITION":0,"NORMAL":0.0})");
    expectRefused(file(), "'NORMAL' in 'meshes' must be a whole number");
    setPrimitive(
        R"("attributes":{"POSITION":0},"indices":null,"material":-1,"extras":{"mode":0.5})");
    EXPECT_EQ(corners(), kTriangle);
}

TEST_F(Gltf, KeysMayBeEscaped) {
    write("a.bin", data);
    const char* const text = R"({"\u0061sset":{"versi\u006fn":"2.0"},
        "n\u006Fdes":[{"m\u0065sh":0,"tr\u0061nslation":[0,0,2]}],
        "m\u0065shes":[{"primitives":[{"attributes":{"P\u004fSITION":0}}]}],
        "\u0061ccessors":[{"bufferView":0,"componentType":5126,"type":"VEC\u0033","count":3}],
        "buffer\u0056iews":[{"buffer":0,"byteLength":36}],
        "b\u0075ffers":[{"\u0075ri":".\/a.bin","byteLength":36}]})";
    EXPECT_EQ(cornersOf(open(write("a.gltf", text))), (Points{{0, 0, 2}, {1, 0, 2}, {0, 1, 2}}));
}

TEST_F(Gltf, RefusesValuesOfTheWrongType) {
    expectRefusedWith("nodes", R"({"mesh":"0"})", "'mesh' in 'nodes' must be a whole number");
    expectRefusedWith("nodes", R"({"children":[null]})", "'children' in 'nodes' must be a whole");
    expectRefusedWith("skins", "{}", "such as a skin's joints");
    expectRefusedWith("accessors", "7", "is not valid glTF 2.0: `accessors' does not contain");
    expectRefusedWith("accessors", R"({"count":3,"componentType":5126,"type":[]})", "'type'");
    expectRefusedWith("accessors", R"({"count":3,"componentType":5127,"type":"VEC3"})",
                      "accessor 0: component type 5127 is unknown");
}

TEST_F(Gltf, RefusesAFileThatNeedsALaterVersion) {
    expectRefused(write("a.gltf", R"({"asset":{"version":"2.1","minVersion":"2.1"}})"),
                  "needs glTF '2.1'");
}

TEST_F(Gltf, NeedsNothingThatOnlyAffectsLooks) {
    lists["images"] = R"({"uri":"gone.png"},{"bufferView":0},{"uri":"data:image/png;base64,AAAA"})";
    lists["extensionsRequired"] = R"("KHR_texture_basisu","KHR_materials_unlit")";
    EXPECT_EQ(corners(), kTriangle);
}

TEST_F(Gltf, AppliesTransformsFromTheLeafUp) {
    lists["nodes"] =
        R"({"mesh":0,"translation":[1,0,0],"rotation":[0,0,0.707,0.707],"scale":[-2,3,1]},
        {"children":[0],"matrix":[1,0,0,0, 0,0,1,0, 0,-1,0,0, 0,10,0,1]})";
    EXPECT_EQ(corners(), (Points{{1, 10, 0}, {1, 10, -2}, {-2, 10, 0}}));
}

TEST_F(Gltf, ShowsTheDefaultSceneOrTheBestThereIs) {
    lists["nodes"] = R"({"mesh":0},{"children":[2],"translation":[5,0,0]},{"mesh":0},
        {"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}})";
    EXPECT_EQ(corners().size(), 6U);
    lists["scenes"] = R"({},{"nodes":[0]},{"nodes":[1]})";
    EXPECT_EQ(corners(), kTriangle);
    rootKeys = R"("scene":2,)";
    EXPECT_EQ(corners(), (Points{{5, 0, 0}, {6, 0, 0}, {5, 1, 0}}));
    lists["scenes"] = lists["nodes"] = "";
    EXPECT_EQ(corners(), kTriangle);
}

TEST_F(Gltf, NodesMayNestToAnyDepth) {
    for (int i = 0; i < 20'000; ++i)
        lists["nodes"] += fmt::format(R"(,{{"children":[{}],"translation":[0,0,1]}})", i);
    EXPECT_EQ(corners()[0][2], 20'000);
}

TEST_F(Gltf, ReadsStripsFansAndEveryIndexType) {
    add(bytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 9, 9, 9}), kFloat, "VEC3", 5);
    add(bytesOf<std::uint8_t>({0, 1, 2, 3, 3}), kUnsignedByte, "SCALAR", 5);
    add(bytesOf<std::uint16_t>({0, 1, 3, 2}), kUnsignedShort, "SCALAR", 4);
    add(bytesOf<std::uint32_t>({0, 1, 2}), kUnsignedInt, "SCALAR", 3);
    setPrimitive(R"("attributes":{"POSITION":1},"indices":2,"mode":5)");
    EXPECT_EQ(corners(),
              (Points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}));
    setPrimitive(R"("attributes":{"POSITION":1},"indices":3,"mode":6)");
    EXPECT_EQ(corners(),
              (Points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
    setPrimitive(
        R"("attributes":{"POSITION":1},"indices":4},{"attributes":{"POSITION":1},"mode":3)");
    EXPECT_EQ(corners(), kTriangle);
}

TEST_F(Gltf, ReadsQuantizedStridedAndSparsePositions) {
    lists["extensionsRequired"] = R"("KHR_mesh_quantization")";
    add(bytesOf<std::uint8_t>({1, 0, 0, 0}), kUnsignedByte, "SCALAR", 1);
    add(bytesOf<std::int16_t>({0, 0, 32767}), kShort, "VEC3", 1);
    add(bytesOf<std::int16_t>({7, -32768, 0, 0, 7, 7, 7, 7, 7, 0, 16384, 0}), kShort, "VEC3", 3,
        R"(,"normalized":true,"byteOffset":2,"sparse":{"count":1,
            "indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}})",
        R"(,"byteStride":8)");
    setPrimitive(R"("attributes":{"POSITION":3})");
    EXPECT_EQ(corners(), (Points{{-1, 0, 0}, {0, 0, 1}, {0, 0.5, 0}}));
    data[36] = 3;
    expectRefused(file(), "accessor 3: sparse index 3 is out of range");
}

TEST_F(Gltf, PlacesEachInstance) {
    add(bytesOf<float>({0, 0, 1, 0, 0, 2}), kFloat, "VEC3", 2);
    add(bytesOf<float>({0, 0, 0, 1, 0, 0, 1, 0}), kFloat, "VEC4", 2);
    lists["nodes"] = R"({"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":
        {"attributes":{"TRANSLATION":1,"ROTATION":2}}}})";
    EXPECT_EQ(corners(),
              (Points{{0, 0, 2}, {2, 0, 2}, {0, 2, 2}, {0, 0, 4}, {-2, 0, 4}, {0, -2, 4}}));
}

TEST_F(Gltf, PosesMorphsAndThenSkins) {
    add(bytesOf<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}), kUnsignedByte, "VEC4", 3);
    add(bytesOf<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}), kFloat, "VEC4", 3);
    const std::string bind = bytesOf<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
    add(bind + bind, kFloat, "MAT4", 2);
    lists["meshes"] = R"({"weights":[0.5],"primitives":[{"targets":[{"POSITION":0}],
        "attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]})";
    lists["nodes"] =
        R"({"mesh":0,"skin":0,"scale":[9,9,9]},{"translation":[0,0,1]},{"translation":[0,0,5]})";
    lists["skins"] = R"({"joints":[1,2],"inverseBindMatrices":3})";
    EXPECT_EQ(corners(), (Points{{0, 0, 0}, {1.5, 0, 4}, {0, 1.5, 2}}));
    expectRefusedWith("skins", R"({"joints":[1]})", "primitive 0: joint 1 is out of range");
    lists["nodes"] = R"({"mesh":0,"weights":[2]})";
    EXPECT_EQ(corners(), (Points{{0, 0, 0}, {3, 0, 0}, {0, 3, 0}}));
}

TEST_F(Gltf, ColoursAreSrgbAndGlassIsClear) {
    EXPECT_EQ(open(file()).colors[0], kNeutral);
    setPrimitive(R"("attributes":{"POSITION":0},"material":0)");
    const std::map<std::string, Color> materials{
        {R"({"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,0.2]}})", {255, 188, 0}},
        {R"({"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.2]},"alphaMode":"BLEND"})",
         {255, 255, 255, 51}},
        {R"({"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,1],"baseColorTexture":{"index":0}}})",
         kNeutral},
        {R"({"alphaMode":"BLEND"})", {200, 194, 184, 230}},
        {R"({"extensions":{"KHR_materials_transmission":{"transmissionFactor":1}}})",
         {200, 194, 184, 77}}};
    for (const auto& [material, color] : materials) {
        lists["materials"] = material;
        EXPECT_EQ(open(file()).colors[0], color) << material;
    }
    setPrimitive(R"("attributes":{"POSITION":0,"COLOR_0":0})");
    EXPECT_EQ(open(file()).colors[0], (Color{156, 156, 0}));
}

TEST_F(Gltf, RefusesWhatItCannotReadByName) {
    expectRefusedWith("extensionsRequired", R"("EXT_unheard_of")", "EXT_unheard_of");
    expectRefused(write("a.gltf", R"({"asset":{"version":"1.0"},"nodes":{}})"), "is glTF '1.0'");
    expectRefused(write("a.gltf", R"({"asset":{"version":1}})"), "is not valid glTF 2.0");
    expectRefused(write("a.glb", glb().replace(4, 1, 1, '\1')), "is glTF 1.0");
    expectRefused(write("a.gltf", "{\n\"a\" 1}"), "line 2");
}

TEST_F(Gltf, RefusesMissingAndTruncatedData) {
    expectRefused(naming("gone.bin"), "buffer 0: the file 'gone.bin' is missing");
    write("short.bin", data.substr(1));
    expectRefused(naming("short.bin"), "'short.bin' is truncated");
    write("lfs.bin", "version https://git-lfs.github.com/spec/v1\n");
    expectRefused(naming("lfs.bin"), "Git LFS");
    for (const std::string& whole : {glb(), json("")}) {
        for (std::size_t size = 4; size < whole.size(); size += 7) {
            expectRefused(write("a.glb", whole.substr(0, size)), "is truncated");
        }
    }
}

TEST_F(Gltf, RefusesBadNodes) {
    const std::map<std::string, std::string> faults{
        {R"({"mesh":1})", "node 0: mesh 1 is out of range"},
        {R"({"children":[-2]})", "'children' in 'nodes' must be a whole number"},
        {R"({"children":[1]})", "node 0: child 1 is out of range"},
        {R"({"children":[1]},{"children":[0]})", "cycle"},
        {R"({"children":[1]},{"children":[1]})", "node 1: is a child of both"},
        {R"({},{"translation":[null,0,0]})", "'translation' in 'nodes' is NaN"},
        {R"({"scale":[1,-Infinity,1]})", "parse error at line 5"},
        {R"({"matrix":[1,0,0]})", "node 0: its matrix needs 16 numbers"},
        {R"({"children":[1],"scale":[1e200,1,1]},{"mesh":0,"scale":[1e200,1,1]})",
         "vertex 0, once placed, has a coordinate that is NaN"},
        {R"({"mesh":0,"scale":[2e9,1,1]})", "vertex 1, once placed, has a coordinate past"},
        {"{}", "has no triangles"}};
    for (const auto& [nodes, cause] : faults) expectRefusedWith("nodes", nodes, cause);
}

TEST_F(Gltf, RefusesBadPrimitives) {
    add(bytesOf<float>({0, 0, 0, 1, std::numeric_limits<float>::quiet_NaN(), 0, 0, 1, 0}), kFloat,
        "VEC3", 3);
    add(bytesOf<std::uint8_t>({0, 1, 3}), kUnsignedByte, "SCALAR", 3);
    add(data.substr(0, 35), kFloat, "VEC3", 3);
    add(data.substr(0, 24), kFloat, "VEC3", 2);
    const std::map<std::string, std::string> faults{
        {R"({"POSITION":1})",
         "mesh 0, primitive 0: vertex 1, once placed, has a coordinate that is NaN"},
        {R"({"POSITION":0},"indices":2)", "mesh 0, primitive 0: index 3 is out of range"},
        {R"({"POSITION":3})", "accessor 3: runs past the end of buffer view 3"},
        {R"({"POSITION":2})", "accessor 2: has 1 components"},
        {R"({"POSITION":0,"COLOR_0":4})", "accessor 4: has 2 elements"},
        {R"({"POSITION":5})", "accessor 5 is out of range"},
        {R"({"POSITION":0},"material":0)", "material 0 is out of range"}};
    for (const auto& [keys, cause] : faults) {
        setPrimitive(R"("attributes":)" + keys);
        expectRefused(file(), cause);
    }
    setPrimitive(R"("attributes":{"POSITION":0})");
    expectRefusedWith("bufferViews", R"({"buffer":0,"byteOffset":2147483647,"byteLength":36})",
                      "buffer view 0 runs past the end of buffer 0");
}

TEST_F(Gltf, RefusesJsonPastItsLimits) {
    expectRefusedWith("extras", repeated("[", 199) + repeated("]", 199), "levels of nesting");
    expectRefusedWith("materials", repeated("{},", 100'000) + "{}", "more materials");
    expectRefusedWith("extras", repeated("{},", 2'000'000) + "{}", "more JSON objects");
}

TEST_F(Gltf, RefusesDataPastItsLimits) {
    expectRefusedWith("other", repeated("0,", 20'000'000) + "0", "more JSON values");
    expectRefusedWith("accessors",
                      R"({"componentType":5126,"type":"VEC3","count":3,"sparse":{"count":200000001,
                          "indices":{"bufferView":0,"componentType":5125},"values":{"bufferView":0}}})",
                      "more sparse entries");
    fs::resize_file(write("b.bin", ""), (1U << 30) + 1);
    expectRefused(naming("b.bin"), "buffer 0: the file 'b.bin' cannot be read");
    expectRefusedWith("extras", repeated("0,", 2'000'000) + "0", "and extra values");
    // TinyGLTF would copy the binary chunk for each of these.
    lists["buffers"] = repeated(R"({"byteLength":1000000},)", 1100) + "{}";
    expectRefused(write("a.glb", glb()), "more bytes of buffers than the limit");
}

TEST_F(Gltf, RefusesALongCycleOfNodes) {
    std::string nodes;
    for (int node = 1; node < 20'000; ++node) nodes += fmt::format(R"({{"children":[{}]}},)", node);
    expectRefusedWith("nodes", nodes + R"({"children":[0]})", "cycle");
}

TEST_F(Gltf, RefusesASmallFileThatMakesAHugeScene) {
    for (const int count : {20'000'001, 60'000'001, 3'000'000}) {
        lists["accessors"] +=
            fmt::format(R"(,{{"componentType":5126,"type":"VEC3","count":{}}})", count);
    }
    expectRefusedWith(
        "nodes",
        R"({"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":1}}}})",
        "node 0: there are more triangles than the limit of 20000000");
    setPrimitive(R"("attributes":{"POSITION":2})");
    expectRefused(file(), "more elements than the limit");
    setPrimitive(R"("attributes":{"POSITION":3},"targets":[)" + repeated(R"({"POSITION":3},)", 99) +
                 "{}]");
    expectRefusedWith("nodes", repeated(R"({"mesh":0},)", 21) + "{}",
                      "node 20: there are more triangles");
    expectRefusedWith("nodes", R"({"mesh":0,"weights":[)" + repeated("1,", 99) + "1]}",
                      "more morphed vertices");
    setPrimitive(R"("attributes":{"POSITION":0},"targets":[)" + repeated("{},", 1999) + "{}]");
    expectRefusedWith("nodes", repeated(R"({"mesh":0},)", 2000) + "{}",
                      "more primitives and morph targets");
}

}  // namespace
}  // namespace scree::scene3d
