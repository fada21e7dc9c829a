scree_add_room(casts USES bodies SOURCES
  casts.cpp contact.cpp normal.cpp obstacles.cpp search.cpp)
