scree_add_room(casts USES coupling SOURCES casts.cpp)
