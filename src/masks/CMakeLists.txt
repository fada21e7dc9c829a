scree_add_room(masks USES grid SOURCES kernels.cpp masks.cpp)
