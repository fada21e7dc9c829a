scree_add_room(casts USES coupling SOURCES
  casts.cpp contact.cpp normal.cpp obstacles.cpp search.cpp)
