# What the command, the sandbox and the tests are made with, as the targets scree::needs_<name>.
# Each is the system's if it has one, and is otherwise built from a pinned source.
include(${CMAKE_CURRENT_LIST_DIR}/AppPins.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)

if(CMAKE_CROSSCOMPILING)
  set(scree_search OFF)
else()
  set(scree_search ON)
endif()
option(SCREE_FIND_APP_LIBRARIES "Look on the system for what the programs and tests need" ${scree_search})
if(SCREE_FIND_APP_LIBRARIES)
  find_package(PkgConfig QUIET)
endif()

function(scree_name_need name)
  add_library(scree::needs_${name} INTERFACE IMPORTED)
  target_link_libraries(scree::needs_${name} INTERFACE ${ARGN})
endfunction()

# scree_app_need(<name> PACKAGE <CMake package> TARGET <target>)
# scree_app_need(<name> MODULES <pkg-config module>...)
# Calls scree_build_<name>() if the system lacks it.
function(scree_app_need name)
  cmake_parse_arguments(PARSE_ARGV 1 need "" "TARGET" "PACKAGE;MODULES")
  if(SCREE_FIND_APP_LIBRARIES AND need_PACKAGE)
    find_package(${need_PACKAGE} QUIET)
  elseif(SCREE_FIND_APP_LIBRARIES AND PKG_CONFIG_FOUND)
    pkg_check_modules(scree_${name} QUIET IMPORTED_TARGET ${need_MODULES})
    set(need_TARGET PkgConfig::scree_${name})
  endif()
  if(TARGET "${need_TARGET}")
    scree_name_need(${name} ${need_TARGET})
  else()
    cmake_language(CALL scree_build_${name})
  endif()
endfunction()

# Notes a file that must be installed with the programs.
function(scree_add_app_licence name file)
  set_property(GLOBAL APPEND PROPERTY SCREE_APP_LICENCES ${name} ${file})
endfunction()

# scree_compile_need(<name> ROOT <folder> INCLUDES <folder>... [SOURCES <file>...] [LICENCE <file>])
# Makes scree_built_<name>. Paths are relative to the root.
function(scree_compile_need name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "ROOT;LICENCE" "INCLUDES;SOURCES")
  foreach(paths library_INCLUDES library_SOURCES)
    list(TRANSFORM ${paths} PREPEND ${library_ROOT}/)
  endforeach()
  set(target scree_built_${name})
  if(library_SOURCES)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${library_SOURCES})
    target_include_directories(${target} SYSTEM PUBLIC ${library_INCLUDES})
    scree_set_foreign_flags(${target})
  else()
    add_library(${target} INTERFACE)
    target_include_directories(${target} SYSTEM INTERFACE ${library_INCLUDES})
  endif()
  scree_name_need(${name} ${target})
  if(library_LICENCE)
    scree_add_app_licence(${name} ${library_ROOT}/${library_LICENCE})
  endif()
endfunction()

# For code that takes long to optimise, and gains nothing that anyone would notice.
function(scree_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-Og>)
endfunction()

function(scree_build_cgif)
  scree_find_source(cgif)
  scree_compile_need(cgif ROOT ${cgif_SOURCE_DIR} INCLUDES inc SOURCES src/cgif.c src/cgif_raw.c
    LICENCE LICENSE)
endfunction()

function(scree_build_cli11)
  scree_find_source(cli11)
  scree_compile_need(cli11 ROOT ${cli11_SOURCE_DIR} INCLUDES include LICENCE LICENSE)
endfunction()

# Only what decodes meshes, as one unit: its many small files share most of their headers.
function(scree_build_draco)
  scree_find_source(draco)
  set(root ${draco_SOURCE_DIR}/src/draco)
  file(GLOB_RECURSE sources ${root}/attributes/*.cc ${root}/compression/*.cc ${root}/core/*.cc
    ${root}/mesh/*.cc ${root}/metadata/*.cc ${root}/point_cloud/*.cc)
  list(FILTER sources EXCLUDE REGEX
    "(_test|test_utils|_builder|kd_tree|points_tree|mesh_(are_equivalent|cleanup|splitter|stripifier|utils))[a-z_]*\\.cc$")
  # The transforms of attributes write through encoder_buffer.cc.
  list(FILTER sources EXCLUDE REGEX "(encode|encoder|encoding|encoder_factory|encoders?_[a-z]+|_impl_encoder)\\.cc$")
  list(APPEND sources ${root}/core/encoder_buffer.cc)
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"")
  list(JOIN sources "\n" lines)
  set(folder ${PROJECT_BINARY_DIR}/bundled/draco)
  file(CONFIGURE OUTPUT ${folder}/decoder.cc CONTENT "@lines@\n" @ONLY)
  file(CONFIGURE OUTPUT ${folder}/draco/draco_features.h CONTENT "\
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED\n")
  scree_compile_need(draco ROOT ${folder} INCLUDES . SOURCES decoder.cc)
  target_include_directories(scree_built_draco SYSTEM PUBLIC ${draco_SOURCE_DIR}/src)
  scree_add_app_licence(draco ${draco_SOURCE_DIR}/LICENSE)
  scree_optimise_lightly(scree_built_draco)
endfunction()

function(scree_build_glm)
  scree_find_source(glm)
  scree_compile_need(glm ROOT ${glm_SOURCE_DIR} INCLUDES . LICENCE copying.txt)
endfunction()

function(scree_build_json)
  scree_find_source(json)
  scree_compile_need(json ROOT ${json_SOURCE_DIR} INCLUDES include LICENCE LICENSE.MIT)
endfunction()

function(scree_build_meshoptimizer)
  scree_find_source(meshoptimizer)
  scree_compile_need(meshoptimizer ROOT ${meshoptimizer_SOURCE_DIR} INCLUDES src LICENCE LICENSE.md
    SOURCES src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp)
endfunction()

# Systems' packages of it read images, so it is always built from source.
function(scree_build_tinygltf)
  scree_find_source(tinygltf)
  scree_compile_need(tinygltf ROOT ${tinygltf_SOURCE_DIR} INCLUDES . SOURCES tiny_gltf.cc LICENCE LICENSE)
  # Its makers put a copy of nlohmann/json beside it. It gets the one that the programs use instead.
  target_compile_options(scree_built_tinygltf PRIVATE "$<IF:$<BOOL:${MSVC}>,/FI,-include>nlohmann/json.hpp")
  target_link_libraries(scree_built_tinygltf PRIVATE scree::needs_json)
  target_compile_definitions(scree_built_tinygltf PRIVATE TINYGLTF_NO_INCLUDE_JSON PUBLIC
    TINYGLTF_NO_EXTERNAL_IMAGE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
  scree_optimise_lightly(scree_built_tinygltf)
endfunction()

# Systems' packages leave out the earcut.hpp that comes with it, so it is always built from source.
function(scree_build_tinyobjloader)
  scree_find_source(tinyobjloader)
  file(STRINGS ${tinyobjloader_SOURCE_DIR}/tiny_obj_loader.h recent REGEX vertex_color_cb)
  if(NOT recent)
    message(FATAL_ERROR "${tinyobjloader_SOURCE_DIR} is older than 2.0.0-rc13. Run scripts/setup, or replace it")
  endif()
  scree_compile_need(tinyobjloader ROOT ${tinyobjloader_SOURCE_DIR} INCLUDES .
    SOURCES tiny_obj_loader.cc LICENCE LICENSE)
  target_compile_definitions(scree_built_tinyobjloader PUBLIC TINYOBJLOADER_USE_DOUBLE)
endfunction()

# Only what draws the sandbox's three fonts.
function(scree_build_freetype)
  scree_find_source(freetype)
  set(sources base/ftbase.c base/ftbitmap.c base/ftdebug.c base/ftglyph.c base/ftinit.c base/ftmm.c
    base/ftsynth.c base/ftsystem.c)
  foreach(module autofit cff psaux pshinter psnames sfnt smooth truetype)
    list(APPEND sources ${module}/${module}.c)
  endforeach()
  list(TRANSFORM sources PREPEND src/)
  scree_compile_need(freetype ROOT ${freetype_SOURCE_DIR} INCLUDES include SOURCES ${sources}
    LICENCE docs/FTL.TXT)
  set(folder ${PROJECT_BINARY_DIR}/bundled/freetype)
  file(CONFIGURE OUTPUT ${folder}/scree_options.h CONTENT "#include <freetype/config/ftoption.h>
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_SVG
#undef FT_CONFIG_OPTION_USE_LZW
#undef FT_CONFIG_OPTION_USE_ZLIB\n")
  file(CONFIGURE OUTPUT ${folder}/scree_modules.h CONTENT "\
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)\n")
  target_include_directories(scree_built_freetype SYSTEM PUBLIC ${folder})
  target_compile_definitions(scree_built_freetype
    PUBLIC "FT_CONFIG_OPTIONS_H=<scree_options.h>"
    PRIVATE "FT_CONFIG_MODULES_H=<scree_modules.h>" FT2_BUILD_LIBRARY)
endfunction()

function(scree_build_imgui)
  scree_find_source(imgui)
  scree_compile_need(imgui ROOT ${imgui_SOURCE_DIR} INCLUDES . misc/freetype LICENCE LICENSE.txt
    SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/freetype/imgui_freetype.cpp)
  target_link_libraries(scree_built_imgui PRIVATE scree::needs_freetype $<$<PLATFORM_ID:Windows>:imm32>)
endfunction()

# It has its own ways to find each system's windows, so its own CMakeLists.txt builds it.
function(scree_build_sdl)
  scree_find_source(sdl)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  foreach(part SHARED TEST AUDIO LIBSAMPLERATE HAPTIC HIDAPI JOYSTICK LOCALE POWER SENSOR VULKAN RENDER_D3D
      CCACHE)
    set(SDL_${part} OFF CACHE BOOL "")
  endforeach()
  set(SDL_STATIC ON CACHE BOOL "")
  set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
  set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
  set(SDL2_DISABLE_UNINSTALL ON CACHE BOOL "")
  set(CMAKE_REQUIRED_QUIET ON)
  add_subdirectory(${sdl_SOURCE_DIR} ${PROJECT_BINARY_DIR}/bundled/sdl EXCLUDE_FROM_ALL SYSTEM)
  scree_set_foreign_flags(SDL2-static)
  scree_name_need(sdl SDL2-static)
  scree_add_app_licence(sdl ${sdl_SOURCE_DIR}/LICENSE.txt)
endfunction()

# scree_find_font(<variable> <file> <source> <folder in the source> <licence>)
function(scree_find_font variable file source folder licence)
  if(SCREE_FIND_APP_LIBRARIES)
    find_file(${variable} ${file} PATHS /usr/share/fonts /usr/local/share/fonts
      PATH_SUFFIXES opentype/inter truetype/font-awesome inter OTF TTF)
  endif()
  if(NOT ${variable})
    scree_find_source(${source})
    set(${variable} ${${source}_SOURCE_DIR}/${folder}/${file} PARENT_SCOPE)
    scree_add_app_licence(${source} ${${source}_SOURCE_DIR}/${licence})
  endif()
endfunction()

function(scree_build_gmock)
  scree_find_source(googletest)
  scree_compile_need(gmock ROOT ${googletest_SOURCE_DIR}
    INCLUDES googletest/include googletest googlemock/include googlemock
    SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc)
  target_link_libraries(scree_built_gmock PUBLIC Threads::Threads)
  scree_optimise_lightly(scree_built_gmock)
endfunction()

function(scree_build_benchmark)
  scree_find_source(benchmark)
  file(GLOB sources RELATIVE ${benchmark_SOURCE_DIR} ${benchmark_SOURCE_DIR}/src/*.cc)
  scree_compile_need(benchmark ROOT ${benchmark_SOURCE_DIR} INCLUDES include SOURCES ${sources})
  scree_optimise_lightly(scree_built_benchmark)
  target_compile_definitions(scree_built_benchmark
    PUBLIC BENCHMARK_STATIC_DEFINE PRIVATE HAVE_STD_REGEX HAVE_STEADY_CLOCK "BENCHMARK_VERSION=\"\"")
  target_link_libraries(scree_built_benchmark PUBLIC Threads::Threads $<$<PLATFORM_ID:Windows>:shlwapi>)
endfunction()

if(SCREE_BUILD_APPS)
  scree_app_need(cgif MODULES cgif>=0.3)
  scree_app_need(cli11 PACKAGE CLI11 2.1 TARGET CLI11::CLI11)
  scree_app_need(draco MODULES draco>=1.5)
  scree_app_need(glm PACKAGE glm TARGET glm::glm)
  scree_app_need(json PACKAGE nlohmann_json 3.11 TARGET nlohmann_json::nlohmann_json)
  scree_app_need(meshoptimizer PACKAGE meshoptimizer TARGET meshoptimizer::meshoptimizer)
  scree_build_tinygltf()
  scree_build_tinyobjloader()
endif()
if(SCREE_BUILD_APPS AND SCREE_BUILD_SANDBOX)
  scree_app_need(freetype MODULES freetype2)
  # Later versions take input in another way.
  scree_app_need(imgui MODULES imgui=1.86)
  scree_app_need(sdl PACKAGE SDL2 2.0.18 TARGET SDL2::SDL2)
  scree_find_font(SCREE_TEXT_FONT Inter-Regular.otf inter docs/font-files LICENSE.txt)
  scree_find_font(SCREE_BOLD_FONT Inter-SemiBold.otf inter docs/font-files LICENSE.txt)
  scree_find_font(SCREE_ICON_FONT fontawesome-webfont.ttf fontawesome fonts README.md)
endif()
if(SCREE_BUILD_TESTS)
  # It brings a main() too.
  scree_app_need(gmock PACKAGE GTest 1.12 CONFIG TARGET GTest::gmock_main)
endif()
