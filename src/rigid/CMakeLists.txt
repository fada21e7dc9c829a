file(GLOB joints CONFIGURE_DEPENDS box2d/joints/*.cpp)
scree_add_room(rigid USES geometry SOURCES
  free_flight.cpp mass_scaling.cpp settings.cpp ${joints}
  box2d/clamping.cpp box2d/contacts.cpp box2d/fixtures.cpp box2d/joint_parts.cpp box2d/joints.cpp
  box2d/library.cpp box2d/memory.cpp box2d/pairs.cpp box2d/solver.cpp)
target_link_libraries(scree_rigid PRIVATE scree_box2d)
set_property(SOURCE box2d/library.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
# Its warnings are not ours to mend. Every compiler takes this flag.
set_property(SOURCE box2d/library.cpp PROPERTY COMPILE_OPTIONS -w)
