scree_add_room(stress USES masks SOURCES
  beams.cpp bending.cpp compaction.cpp kernels.cpp loads.cpp rules.cpp silos.cpp stress.cpp)
