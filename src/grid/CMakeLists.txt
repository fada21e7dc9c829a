scree_add_room(grid SOURCES chunk.cpp fill_map.cpp grid.cpp paint.cpp wake.cpp USES materials)
