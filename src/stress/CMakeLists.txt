scree_add_room(stress USES masks SOURCES
  allowances.cpp compaction.cpp face_loads.cpp judgement.cpp kernels.cpp loads.cpp rubble.cpp rules.cpp sections.cpp
  silos.cpp statics.cpp stress.cpp structure.cpp terrain_map.cpp)
