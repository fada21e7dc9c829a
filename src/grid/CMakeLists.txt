find_package(hwy REQUIRED)

scree_add_room(grid USES materials SOURCES
  chunk.cpp cursor.cpp fill_map.cpp grid.cpp paint.cpp splats.cpp wake.cpp)
target_link_libraries(scree_grid PUBLIC hwy::hwy)
