scree_add_room(world USES casts cells characters coupling pressure render SOURCES
  edit_records.cpp flows.cpp journal.cpp moment.cpp queries.cpp
  simulation.cpp state_reader.cpp state_writer.cpp
  validation.cpp world.cpp world_bodies.cpp world_casts.cpp world_characters.cpp world_drawing.cpp
  world_edits.cpp world_history.cpp world_materials.cpp)
target_compile_definitions(scree_world PRIVATE SCREE_VERSION_TEXT="${PROJECT_VERSION}")
target_link_libraries(scree_world PRIVATE scree::needs_libxxhash)
