scree_add_room(characters USES coupling SOURCES characters.cpp)
