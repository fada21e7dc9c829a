add_subdirectory(weather)

# All that needs no window.
add_library(scree_sandbox_play STATIC
  play/avatar.cpp play/canvas.cpp play/capture.cpp play/document.cpp play/driving.cpp play/gesture.cpp
  play/history.cpp play/options.cpp play/rescue.cpp play/save_file.cpp play/scene_files.cpp
  play/stencils.cpp play/tools.cpp play/viewport.cpp)
scree_set_options(scree_sandbox_play)
target_link_libraries(scree_sandbox_play PUBLIC scree::scree scree_imaging scree_process scree_scene3d
  PRIVATE scree::needs_cli11 scree::needs_fmt)
# On Windows, CLI11 brings in the system's macros, which must reach no other file.
set_property(SOURCE play/options.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(scree_sandbox
  main.cpp ui/app.cpp ui/commands.cpp ui/dialogs.cpp ui/file_dialog.cpp ui/filming.cpp
  ui/gallery.cpp ui/input.cpp ui/navigator.cpp ui/notices.cpp ui/palette.cpp ui/readouts.cpp ui/theme.cpp
  ui/tool_panels.cpp ui/bars.cpp ui/weather_workspace.cpp ui/widgets.cpp ui/window.cpp
  ui/world_overlay.cpp ui/world_workspace.cpp)
scree_set_options(scree_sandbox)
set_target_properties(scree_sandbox PROPERTIES OUTPUT_NAME scree-sandbox)
# The interface spends its time in ImGui, and optimising it fully doubles its build.
scree_optimise_lightly(scree_sandbox)
target_link_libraries(scree_sandbox PRIVATE
  scree_sandbox_play scree_sandbox_weather scree::needs_imgui scree::needs_sdl scree::needs_freetype
  scree::needs_fmt)
if(NOT WIN32 AND NOT APPLE)
  find_package(X11 QUIET)
  if(NOT X11_FOUND AND NOT CMAKE_CROSSCOMPILING AND TARGET SDL2-static)
    message(STATUS "Scree: without the headers of X11 or Wayland, the sandbox cannot open a window")
  endif()
endif()
if(X11_FOUND)
  target_sources(scree_sandbox PRIVATE ui/x11_scale.cpp)
  target_compile_definitions(scree_sandbox PRIVATE SCREE_HAS_X11)
  target_link_libraries(scree_sandbox PRIVATE X11::X11)
endif()

scree_embed_bytes(scree_sandbox kTextFont ${SCREE_TEXT_FONT})
scree_embed_bytes(scree_sandbox kBoldFont ${SCREE_BOLD_FONT})
scree_embed_bytes(scree_sandbox kIconFont ${SCREE_ICON_FONT})
