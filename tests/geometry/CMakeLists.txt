find_package(box2d REQUIRED)

scree_add_tests(geometry chains_test.cpp mesh_test.cpp)
target_link_libraries(geometry_tests PRIVATE scree_geometry box2d::box2d)
