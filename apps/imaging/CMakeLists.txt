# Pictures of a world, for any app. Like a game, it sees only the public headers.
add_library(scree_imaging STATIC
  bloom.cpp font.cpp gif_writer.cpp image.cpp legend.cpp mesh_overlay.cpp palette.cpp
  png_encoder.cpp view.cpp)
scree_set_options(scree_imaging)
target_include_directories(scree_imaging PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(scree_imaging PUBLIC scree::scree PRIVATE scree::needs_libpng scree::needs_cgif)
