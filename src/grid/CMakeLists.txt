scree_add_room(grid USES materials SOURCES
  chunk.cpp chunk_records.cpp cursor.cpp dirty_map.cpp disturbances.cpp enclosure.cpp event_log.cpp fill_map.cpp
  grid.cpp grid_streaming.cpp paint.cpp splats.cpp wake.cpp)
