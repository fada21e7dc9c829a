add_subdirectory(models)

# 3D scenes and their view, for any app. Of the particle library it sees only the public header.
add_library(scree_scene3d STATIC
  fitted_rain.cpp idle_scene3d_keys.cpp shapes.cpp scene3d.cpp scene3d_files.cpp scene3d_reader.cpp
  view/ambient_cache.cpp view/depth_picture.cpp view/faces.cpp view/lighting.cpp view/painter.cpp
  view/raster.cpp view/scenery.cpp view/scene3d_view.cpp view/weather.cpp)
scree_set_options(scree_scene3d)
target_link_libraries(scree_scene3d
  PUBLIC scree::occlusion scree_imaging scree_input scree_models
  PRIVATE scree::needs_fmt)
scree_embed(scree_scene3d embeddedScenes3d ${PROJECT_SOURCE_DIR}/scenes/3d)
