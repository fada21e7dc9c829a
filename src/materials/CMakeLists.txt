scree_add_room(materials SOURCES check.cpp digest.cpp filters.cpp names.cpp ranks.cpp table.cpp USES base)
