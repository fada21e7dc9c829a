find_package(PNG REQUIRED)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

scree_add_room(io
  SOURCES
    builtin.cpp
    document.cpp
    file_system.cpp
    input_error.cpp
    load_world.cpp
    material_file.cpp
    material_reader.cpp
    material_table.cpp
    material_writer.cpp
    picture_stencil.cpp
    png_reader.cpp
    scene_reader.cpp
    scene_values.cpp
    shape_reader.cpp
    shapes.cpp
    text_encoding.cpp
    toml_tidy.cpp
    values.cpp
  USES world)
target_link_libraries(scree_io PRIVATE PNG::PNG PkgConfig::tomlplusplus)

scree_embed(scree_io embeddedMaterials ${PROJECT_SOURCE_DIR}/materials)
scree_embed(scree_io embeddedScenes ${PROJECT_SOURCE_DIR}/scenes)
