scree_add_room(capi USES streaming SOURCES
  bodies.cpp characters.cpp edits.cpp handles.cpp queries.cpp sensors.cpp streams.cpp worlds.cpp)
