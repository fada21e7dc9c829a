scree_add_room(render USES particles SOURCES
  haze.cpp kernels.cpp looks.cpp particle_index.cpp plain_tile.cpp renderer.cpp tile_buffer.cpp)
