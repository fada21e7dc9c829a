# Only the tessellator is used. The archive gives it alone, while the shared library loads OpenGL.
find_library(SCREE_GLU_LIBRARY NAMES libGLU.a GLU REQUIRED)
find_path(SCREE_GLU_INCLUDE_DIR GL/glu.h REQUIRED)

scree_add_room(geometry USES base SOURCES
  borders.cpp chains.cpp components.cpp convex_pieces.cpp ears.cpp mesh.cpp outlines.cpp
  simplification.cpp smoothing.cpp tessellation.cpp triangulation.cpp)
target_include_directories(scree_geometry SYSTEM PRIVATE ${SCREE_GLU_INCLUDE_DIR})
target_link_libraries(scree_geometry PRIVATE ${SCREE_GLU_LIBRARY})
