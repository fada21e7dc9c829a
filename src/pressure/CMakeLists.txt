scree_add_room(pressure USES grid SOURCES
  beams.cpp compaction.cpp kernels.cpp loads.cpp masks.cpp pressure.cpp rules.cpp silos.cpp
  liquids/heads.cpp liquids/levelling.cpp liquids/outlets.cpp liquids/pools.cpp liquids/ports.cpp
  liquids/runs.cpp liquids/throats.cpp liquids/transfers.cpp liquids/waves.cpp)
