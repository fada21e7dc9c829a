# Box2D is always compiled into Scree, from a patched copy in the build folder, since results depend
# on how it is built. src/rigid/box2d/box2d.hpp gives it our settings and a namespace.
# This declares the headers and sources of that copy as the target scree_box2d.

scree_find_source(box2d)
include(${CMAKE_CURRENT_LIST_DIR}/box2d/Patch.cmake)

function(scree_copy_box2d into)
  file(GLOB_RECURSE files RELATIVE ${box2d_SOURCE_DIR}
    ${box2d_SOURCE_DIR}/include/box2d/*.h ${box2d_SOURCE_DIR}/src/*.h ${box2d_SOURCE_DIR}/src/*.cpp)
  list(FILTER files EXCLUDE REGEX "b2_(rope|timer)\\.cpp$")
  set(sources "")
  foreach(file IN LISTS files)
    file(READ ${box2d_SOURCE_DIR}/${file} text)
    cmake_path(GET file FILENAME name)
    scree_patch_box2d(${name})
    # It writes only what has changed, so that configuring again compiles nothing.
    file(CONFIGURE OUTPUT ${into}/box2d/${name} CONTENT "@text@" @ONLY)
    if(name MATCHES "\\.cpp$")
      string(APPEND sources "#include <box2d/${name}>\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${into}/box2d/sources.inc CONTENT "@sources@" @ONLY)
endfunction()

scree_copy_box2d(${PROJECT_BINARY_DIR}/box2d)
add_library(scree_box2d INTERFACE)
target_include_directories(scree_box2d SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/box2d)
