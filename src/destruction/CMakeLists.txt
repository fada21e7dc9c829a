scree_add_room(destruction USES bodies SOURCES
  blast.cpp detonations.cpp loose_terrain.cpp splitting.cpp wounds.cpp)
