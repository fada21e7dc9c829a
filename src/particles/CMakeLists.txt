scree_add_room(particles USES grid SOURCES burial.cpp flight.cpp particles.cpp)
