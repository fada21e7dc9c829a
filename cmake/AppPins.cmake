# The releases that the programs and the tests are made with, where the system lacks them. Most of
# Debian's archives of these are repacked, and so give no hash to check a download against.

scree_declare_source(cgif GIT https://github.com/dloebl/cgif.git TAG v0.5.0)
scree_declare_source(cli11 GIT https://github.com/CLIUtils/CLI11.git TAG v2.4.1)
scree_declare_source(draco GIT https://github.com/google/draco.git TAG 1.5.6)
scree_declare_source(glm GIT https://github.com/g-truc/glm.git TAG 0.9.9.8)
scree_declare_source(json GIT https://github.com/nlohmann/json.git TAG v3.11.3)
scree_declare_source(meshoptimizer GIT https://github.com/zeux/meshoptimizer.git TAG v0.22)
scree_declare_source(tinygltf GIT https://github.com/syoyo/tinygltf.git TAG v2.9.5)
scree_declare_source(tinyobjloader
  GIT https://github.com/tinyobjloader/tinyobjloader.git TAG v2.0.0rc13)

scree_declare_source(fontawesome GIT https://github.com/FortAwesome/Font-Awesome.git TAG v4.7.0)
scree_declare_source(freetype
  GIT https://gitlab.freedesktop.org/freetype/freetype.git TAG VER-2-13-3)
scree_declare_source(imgui GIT https://github.com/ocornut/imgui.git TAG v1.86)
scree_declare_source(inter GIT https://github.com/rsms/inter.git TAG v4.1)
scree_declare_source(sdl GIT https://github.com/libsdl-org/SDL.git TAG release-2.32.4)

scree_declare_source(googletest GIT https://github.com/google/googletest.git TAG v1.16.0)
scree_declare_source(benchmark GIT https://github.com/google/benchmark.git TAG v1.9.1)
