# Its own program, since it replaces malloc.
scree_add_tests(soak heap.cpp memory_test.cpp soak_test.cpp threads_test.cpp)
target_link_libraries(soak_tests PRIVATE test_worlds scree_occlusion)
