find_package(Threads REQUIRED)
find_package(SDL2 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)

add_subdirectory(weather)

# All that needs no window.
add_library(scree_sandbox_play STATIC
  play/avatar.cpp play/canvas.cpp play/capture.cpp play/document.cpp play/gesture.cpp
  play/history.cpp play/options.cpp play/rescue.cpp play/save_file.cpp play/scene_files.cpp
  play/stencils.cpp play/tools.cpp play/viewport.cpp)
scree_set_options(scree_sandbox_play)
target_link_libraries(scree_sandbox_play PUBLIC scree::scree scree_imaging scree_process scree_stage)

add_executable(scree_sandbox
  main.cpp ui/app.cpp ui/commands.cpp ui/dialogs.cpp ui/file_dialog.cpp ui/filming.cpp
  ui/gallery.cpp ui/input.cpp ui/navigator.cpp ui/notices.cpp ui/palette.cpp ui/readouts.cpp ui/theme.cpp
  ui/tool_panels.cpp ui/bars.cpp ui/weather_workspace.cpp ui/widgets.cpp ui/window.cpp
  ui/world_overlay.cpp ui/world_workspace.cpp)
scree_set_options(scree_sandbox)
set_target_properties(scree_sandbox PROPERTIES OUTPUT_NAME scree-sandbox)
# The interface spends its time in ImGui, and optimising it fully doubles its build.
target_compile_options(scree_sandbox PRIVATE $<$<CONFIG:Release>:-Og>)
target_link_libraries(scree_sandbox PRIVATE
  scree_sandbox_play scree_sandbox_weather PkgConfig::imgui SDL2::SDL2 PkgConfig::freetype
  scree::needs_fmt)
if(NOT WIN32 AND NOT APPLE)
  find_package(X11 REQUIRED)
  target_sources(scree_sandbox PRIVATE ui/x11_scale.cpp)
  target_compile_definitions(scree_sandbox PRIVATE SCREE_HAS_X11)
  target_link_libraries(scree_sandbox PRIVATE X11::X11)
endif()

# ui/theme.cpp compiles the fonts in, so the program looks the same wherever it is copied.
set(folders /usr/share/fonts /usr/local/share/fonts)
set(suffixes opentype/inter truetype/font-awesome inter OTF TTF)
find_file(SCREE_TEXT_FONT Inter-Regular.otf PATHS ${folders} PATH_SUFFIXES ${suffixes} REQUIRED)
find_file(SCREE_BOLD_FONT Inter-SemiBold.otf PATHS ${folders} PATH_SUFFIXES ${suffixes} REQUIRED)
find_file(SCREE_ICON_FONT fontawesome-webfont.ttf PATHS ${folders} PATH_SUFFIXES ${suffixes} REQUIRED)
foreach(font SCREE_TEXT_FONT SCREE_BOLD_FONT SCREE_ICON_FONT)
  set_property(SOURCE ui/theme.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${font}="${${font}}")
  set_property(SOURCE ui/theme.cpp APPEND PROPERTY OBJECT_DEPENDS ${${font}})
endforeach()
