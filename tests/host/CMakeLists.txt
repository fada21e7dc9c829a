scree_add_tests(host floats_test.cpp forks_test.cpp)
target_link_libraries(host_tests PRIVATE scree_capi scree_occlusion)
