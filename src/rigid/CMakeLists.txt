find_package(box2d REQUIRED)

scree_add_room(rigid USES geometry SOURCES ballast.cpp free_flight.cpp solver.cpp solver_joints.cpp)
target_link_libraries(scree_rigid PRIVATE box2d::box2d)
