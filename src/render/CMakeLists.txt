scree_add_room(render SOURCES haze.cpp renderer.cpp USES particles)
