scree_add_room(world USES casts cells characters destruction flow liquids render stress SOURCES
  edits.cpp flows.cpp freezing.cpp journal.cpp moment.cpp parking.cpp queries.cpp schedule.cpp
  sensors.cpp simulation.cpp state.cpp subsystems.cpp tick.cpp validation.cpp
  world.cpp world_bodies.cpp world_casts.cpp world_characters.cpp world_drawing.cpp world_edits.cpp
  world_history.cpp world_joints.cpp world_obstacles.cpp world_sensors.cpp world_settings.cpp world_touches.cpp)
target_compile_definitions(scree_world PRIVATE SCREE_VERSION_TEXT="${PROJECT_VERSION}")
target_link_libraries(scree_world PRIVATE scree::needs_libxxhash)
