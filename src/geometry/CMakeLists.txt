scree_add_room(geometry USES base SOURCES
  borders.cpp chains.cpp components.cpp convex_pieces.cpp ears.cpp mesh.cpp
  simplification.cpp smoothing.cpp tessellation.cpp triangulation.cpp)
target_link_libraries(scree_geometry PRIVATE scree::needs_glu)
