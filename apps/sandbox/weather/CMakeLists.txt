# The sandbox's 3D mode. It needs an ImGui context, but no window.
add_library(scree_sandbox_weather STATIC
  emitter_edit.cpp emitter_panel.cpp handles.cpp map_picture.cpp orbit.cpp playback.cpp
  weather_view.cpp)
scree_set_options(scree_sandbox_weather)
target_link_libraries(scree_sandbox_weather PUBLIC scree_scene3d scree::needs_imgui)
