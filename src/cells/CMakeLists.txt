find_package(hwy REQUIRED)

scree_add_room(cells USES grid SOURCES
  cell_passes.cpp kernels.cpp plans.cpp tick.cpp vector/splats.cpp
  rules/chemistry.cpp rules/conduction.cpp rules/falling.cpp rules/gases.cpp rules/sliding.cpp)
target_link_libraries(scree_cells PRIVATE hwy::hwy)
