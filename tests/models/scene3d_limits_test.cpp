// 3D scenes that are just past each limit of docs/occlusion-scenes.md.
#include "io/support.hpp"
#include "scene3d/scene3d_files.hpp"

namespace scree::scene3d {
namespace {

using testing::HasSubstr;

class Scene3dLimits : public InScratchFolder {
protected:
    static std::string errorIn(const std::string& table, int copies = 1) {
        std::string text;
        for (; copies > 0; --copies) text += table + "\n";
        return errorOf(loadScene3d(write("a.toml", text)));
    }

    const std::string emitter = "[[emitter]]\n";
};

TEST_F(Scene3dLimits, OfOneTable) {
    EXPECT_THAT(errorIn(emitter + "count = 16777217"), HasSubstr("to 16777216"));
    EXPECT_THAT(errorIn(emitter + "speed = 1000000001"), HasSubstr("to 1000000000"));
    EXPECT_THAT(errorIn(emitter + "lifetime = 1000001"), HasSubstr("to 1000000"));
    EXPECT_THAT(errorIn(emitter + "layers = 33"), HasSubstr("to 32"));
    EXPECT_THAT(errorIn(emitter + "map.resolution = 4097"), HasSubstr("to 4096"));
    EXPECT_THAT(errorIn(emitter + "splash.droplets = 65"), HasSubstr("to 64"));
    EXPECT_THAT(errorIn("scene.prewarm = 601"), HasSubstr("to 600"));
}

TEST_F(Scene3dLimits, OfAllEmitters) {
    EXPECT_EQ(errorIn(emitter, 64), "(no error)");
    EXPECT_THAT(errorIn(emitter, 65), HasSubstr("too many emitters"));
    EXPECT_EQ(errorIn(emitter + "rate = 1e9\nmap.resolution = 4096", 4), "(no error)");
    EXPECT_THAT(errorIn(emitter + "rate = 1e9", 5), HasSubstr("too many particles"));
    EXPECT_THAT(errorIn(emitter + "map.resolution = 4096", 5), HasSubstr("too many texels"));
}

TEST_F(Scene3dLimits, OfModels) {
    std::string faces;
    for (int face = 0; face < 10'000; ++face) faces += "f 1 2 3\n";
    write("a.obj", "v 0 0 0\nv 10000001 0 0\nv 0 1 0\n" + faces);
    EXPECT_THAT(errorOf(loadScene3d("a.obj")), HasSubstr("m across"));
    std::string copies;
    for (int copy = 0; copy <= 2000; ++copy) copies += "[0, 0, 0],";
    EXPECT_THAT(errorIn(emitter + "[[mesh]]\nfile = 'a.obj'\nposition = [" + copies + "]"),
                HasSubstr("too many triangles"));
}

}  // namespace
}  // namespace scree::scene3d
