scree_add_room(particles USES grid SOURCES flight.cpp particles.cpp room.cpp waiting.cpp walling.cpp)
