scree_add_room(render SOURCES renderer.cpp USES grid)
