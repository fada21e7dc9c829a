cmake_minimum_required(VERSION 3.25)
project(scree VERSION 0.1.0 DESCRIPTION "A pixel-physics engine" LANGUAGES CXX)

option(SCREE_BUILD_APPS "Build the scree command and the sandbox" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_WARNINGS_AS_ERRORS "Fail the build on a warning" ${PROJECT_IS_TOP_LEVEL})
option(SCREE_PRECOMPILE "Precompile the standard and the test headers" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
include(cmake/Embed.cmake)
include(cmake/Targets.cmake)
include(cmake/Precompile.cmake)

foreach(room base input materials geometry grid cells pressure particles rigid coupling characters casts render
    world io streaming occlusion)
  add_subdirectory(src/${room})
endforeach()

scree_add_api(scree streaming)
scree_add_api(occlusion occlusion)

if(SCREE_BUILD_APPS)
  add_subdirectory(apps/imaging)
  add_subdirectory(apps/stage)
  add_subdirectory(apps/cli)
  add_subdirectory(apps/sandbox)
endif()
if(SCREE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SCREE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
