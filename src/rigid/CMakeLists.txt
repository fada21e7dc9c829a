scree_add_room(rigid USES geometry SOURCES
  ballast.cpp free_flight.cpp
  box2d/clamping.cpp box2d/contacts.cpp box2d/fixtures.cpp box2d/joints.cpp box2d/memory.cpp
  box2d/pairs.cpp box2d/solver.cpp)
target_link_libraries(scree_rigid PRIVATE scree::needs_box2d)
