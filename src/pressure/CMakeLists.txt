scree_add_room(pressure USES grid SOURCES
  beams.cpp bending.cpp compaction.cpp disturbances.cpp kernels.cpp loads.cpp masks.cpp pressure.cpp
  rules.cpp silos.cpp
  liquids/flood.cpp liquids/heads.cpp liquids/levelling.cpp liquids/outlets.cpp liquids/pockets.cpp
  liquids/pools.cpp liquids/ports.cpp liquids/runs.cpp liquids/shallow_water.cpp liquids/throats.cpp
  liquids/transfers.cpp liquids/waves.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Lets loops with comparisons vectorise. It changes no result.
  target_compile_options(scree_pressure PRIVATE -fno-trapping-math)
endif()
