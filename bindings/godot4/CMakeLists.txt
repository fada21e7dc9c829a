# Builds the extension into godot4/addons/scree2d, which a project copies whole.
add_library(scree_godot4 MODULE EXCLUDE_FROM_ALL
  src/godot/classes.cpp src/godot/help.cpp src/godot/variant.cpp
  src/api.g.cpp src/body_node.cpp src/character_node.cpp src/exporting.cpp src/extension.cpp
  src/files.cpp src/ground.cpp src/joint_node.cpp src/marshal.cpp src/material.cpp src/part.cpp
  src/picture.cpp src/roster.cpp src/sensor_node.cpp src/session.cpp src/shapes.cpp
  src/source_node.cpp src/world_class.cpp src/world_node.cpp)
scree_set_flags(scree_godot4)
# Of the engine's own headers, it takes only rectangles and the table of a material's properties.
target_include_directories(scree_godot4 PRIVATE src ${PROJECT_SOURCE_DIR}/support ${PROJECT_SOURCE_DIR}/src)
target_include_directories(scree_godot4 SYSTEM PRIVATE ${SCREE_GODOT4_HEADER_FOLDER})
target_link_libraries(scree_godot4 PRIVATE scree::scree_static scree::needs_fmt)

set(addon ${PROJECT_BINARY_DIR}/godot4/addons/scree2d)
string(TOLOWER ${CMAKE_SYSTEM_NAME} system)
set_target_properties(scree_godot4 PROPERTIES OUTPUT_NAME scree_godot.${system}.x86_64
  LIBRARY_OUTPUT_DIRECTORY $<1:${addon}/bin> CXX_VISIBILITY_PRESET hidden)
if(WIN32)
  set_target_properties(scree_godot4 PROPERTIES PREFIX "")
elseif(NOT APPLE)
  # A player's system may have an older C++ library, and another extension its own Scree.
  target_link_options(scree_godot4 PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT APPLE)
  target_link_options(scree_godot4 PRIVATE $<$<CONFIG:Release>:-s>)
endif()
file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/addons/scree2d CONFIGURE_DEPENDS addons/scree2d/*)
foreach(file IN LISTS files)
  configure_file(addons/scree2d/${file} ${addon}/${file} COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${addon}/LICENSE COPYONLY)
scree_copy_licences(${addon}/licences)
configure_file(project.godot ${PROJECT_BINARY_DIR}/godot4/project.godot COPYONLY)
# Godot 4.6 crashes as it ends a headless import in which it has first met any extension.
file(WRITE ${PROJECT_BINARY_DIR}/godot4/.godot/extension_list.cfg "res://addons/scree2d/scree.gdextension\n")
