find_package(benchmark QUIET)
if(NOT benchmark_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "Scree: leaving out the benchmarks, which need Linux and Google Benchmark")
  return()
endif()

add_executable(scree_bench
  bodies.cpp casts.cpp cells.cpp characters.cpp drawing.cpp game.cpp history.cpp
  measure.cpp meshing.cpp occlusion.cpp scenes.cpp streaming.cpp)
scree_set_options(scree_bench)
target_link_libraries(scree_bench PRIVATE
  scree::scree scree::occlusion scree_geometry benchmark::benchmark_main)
