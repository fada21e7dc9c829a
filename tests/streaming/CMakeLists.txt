scree_add_tests(streaming
  backup_test.cpp cave_test.cpp crashes.cpp disk.cpp edge_test.cpp journal_test.cpp paths_test.cpp
  store_test.cpp support.cpp)
target_compile_definitions(streaming_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(streaming_tests PRIVATE test_worlds scree::needs_sqlite3)
target_link_options(streaming_tests PRIVATE LINKER:--wrap=pwrite64,--wrap=fdatasync)
