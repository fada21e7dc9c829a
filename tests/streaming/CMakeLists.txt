find_package(SQLite3 REQUIRED)

scree_add_tests(streaming cave_test.cpp disk.cpp edge_test.cpp store_test.cpp support.cpp)
target_compile_definitions(streaming_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(streaming_tests PRIVATE test_worlds SQLite::SQLite3)
