if(NOT CMAKE_SYSTEM_NAME MATCHES "Linux|Windows")
  message(STATUS "Scree: leaving out the benchmarks, which can weigh the heap only on Linux and Windows")
  return()
endif()
scree_app_need(benchmark PACKAGE benchmark TARGET benchmark::benchmark_main)

add_executable(scree_bench
  bodies.cpp casts.cpp cells.cpp characters.cpp drawing.cpp game.cpp history.cpp
  machines.cpp measure.cpp meshing.cpp occlusion.cpp queries.cpp scenes.cpp streaming.cpp)
scree_add_system_file(scree_bench memory)
scree_set_options(scree_bench)
target_link_libraries(scree_bench PRIVATE
  scree::scree scree::occlusion scree_geometry scree::needs_benchmark)
