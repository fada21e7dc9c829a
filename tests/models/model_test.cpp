#include "model_files.hpp"

namespace scree::scene3d {
namespace {

TEST_F(ModelFiles, AreKnownByTheirEnding) {
    for (const char* name : {"a.gltf", "b/A.GLB", "a.b.Obj"})
        EXPECT_TRUE(isModelFile(name)) << name;
    for (const char* name : {"obj", "a.obj.toml", "a.obj/b"})
        EXPECT_FALSE(isModelFile(name)) << name;
}

TEST_F(ModelFiles, ThatHoldNoModelAreRefused) {
    expectRefused(folder / "none.glb", "no such file");
    expectRefused(write("a.fbx", "x"), "is not a .gltf, .glb or .obj file");
    expectRefused(write("a.obj", ""), "is empty");
    expectRefused(write("a.glb", "version https://git-lfs.github.com/spec/v1\n"), "Git LFS");
    expectRefused(write("a.gltf", "<html>"), "is not glTF");
    fs::resize_file(folder / "a.obj", (1U << 30) + 1);
    expectRefused(folder / "a.obj", "the limit is 1024 MB");
}

}  // namespace
}  // namespace scree::scene3d
