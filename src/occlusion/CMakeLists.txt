scree_add_room(occlusion USES base SOURCES
  emitter.cpp meshes.cpp scene.cpp validation.cpp capi/calls.cpp
  map/camera.cpp map/cast.cpp map/facet.cpp map/painter.cpp map/pictures.cpp map/pyramid.cpp
  map/texel.cpp
  particles/mover.cpp particles/stepper.cpp particles/sweep.cpp)
