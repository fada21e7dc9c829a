scree_add_room(geometry USES base SOURCES
  borders.cpp chains.cpp components.cpp convex_pieces.cpp ears.cpp mesh.cpp
  simplification.cpp smoothing.cpp triangulation.cpp)
