scree_add_room(io
  SOURCES
    body_reader.cpp
    builtin.cpp
    idle_keys.cpp
    idle_tables.cpp
    load_world.cpp
    material_file.cpp
    material_reader.cpp
    material_table.cpp
    material_writer.cpp
    palette.cpp
    picture_keys.cpp
    picture_mask.cpp
    png_reader.cpp
    replay.cpp
    save.cpp
    save_container.cpp
    scene_budget.cpp
    scene_files.cpp scene_reader.cpp
    scene_values.cpp
    section_reader.cpp
    shape_reader.cpp
    shapes.cpp
  USES input world)
target_link_libraries(scree_io PRIVATE scree::needs_libpng scree::needs_libxxhash scree::needs_libzstd)

scree_embed(scree_io embeddedMaterials ${PROJECT_SOURCE_DIR}/materials)
scree_embed(scree_io embeddedScenes ${PROJECT_SOURCE_DIR}/scenes)
