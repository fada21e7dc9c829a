scree_add_room(occlusion USES base SOURCES
  emitter.cpp meshes.cpp scene.cpp validation.cpp capi/calls.cpp
  map/camera.cpp map/cast.cpp map/facet.cpp map/fit.cpp map/painter.cpp map/pictures.cpp
  map/pyramid.cpp map/sheet.cpp map/texel.cpp
  particles/field.cpp particles/mover.cpp particles/pusher.cpp particles/stepper.cpp particles/sweep.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Packing pairs of doubles makes 3D particles a sixth faster. It is safe in this room, because
  # every double that is stored as a float and read back goes through roundToFloat().
  target_compile_options(scree_occlusion PRIVATE -ftree-slp-vectorize)
  # A precompiled header would bring back the flags that it was made with.
  set_target_properties(scree_occlusion PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
