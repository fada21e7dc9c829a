scree_add_room(cells USES grid SOURCES
  belts.cpp cell_passes.cpp kernels.cpp plans.cpp tick.cpp
  rules/chemistry.cpp rules/conduction.cpp rules/falling.cpp rules/gases.cpp rules/sliding.cpp)
