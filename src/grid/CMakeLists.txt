scree_add_room(grid USES materials SOURCES
  chunk.cpp cursor.cpp dirty_map.cpp event_log.cpp fill_map.cpp grid.cpp paint.cpp splats.cpp wake.cpp)
