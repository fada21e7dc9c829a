add_subdirectory(models)

# 3D scenes and their view, for any app. Of the particle library it sees only the public header.
add_library(scree_stage STATIC
  fitted_rain.cpp idle_stage_keys.cpp shapes.cpp stage.cpp stage_files.cpp stage_reader.cpp
  view/ambient_cache.cpp view/depth_picture.cpp view/faces.cpp view/lighting.cpp view/painter.cpp
  view/raster.cpp view/scenery.cpp view/stage_view.cpp view/weather.cpp)
scree_set_options(scree_stage)
target_link_libraries(scree_stage
  PUBLIC scree::occlusion scree_imaging scree_input scree_models
  PRIVATE scree::needs_fmt)
scree_embed(scree_stage embeddedStages ${PROJECT_SOURCE_DIR}/scenes/3d)
