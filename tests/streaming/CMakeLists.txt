if(WIN32)
  set(system windows)
  set(wrapped --wrap=__imp_WriteFile,--wrap=__imp_FlushFileBuffers)
else()
  set(system posix)
  set(wrapped --wrap=pwrite64,--wrap=fdatasync)
endif()
set(own child_${system}.cpp disk_${system}.cpp system_test_${system}.cpp)
scree_add_tests(streaming
  backup_test.cpp cave_test.cpp crashes.cpp edge_test.cpp journal_test.cpp paths_test.cpp
  store_test.cpp support.cpp ${own})
if(WIN32)
  # The macros of windows.h would reach the other files.
  set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
target_compile_definitions(streaming_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(streaming_tests PRIVATE test_worlds scree::needs_libzstd scree::needs_sqlite3)
target_link_options(streaming_tests PRIVATE LINKER:${wrapped})
