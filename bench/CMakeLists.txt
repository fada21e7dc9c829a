find_package(benchmark REQUIRED)

add_executable(scree_bench cells.cpp measure.cpp scenes.cpp)
scree_set_options(scree_bench)
target_link_libraries(scree_bench PRIVATE scree::scree benchmark::benchmark_main)
