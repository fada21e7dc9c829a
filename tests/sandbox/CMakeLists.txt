scree_add_tests(sandbox
  files_test.cpp history_test.cpp memory_test.cpp saving_test.cpp tools_test.cpp view_test.cpp
  ../cli/decoders.cpp)
target_link_libraries(sandbox_tests PRIVATE scree_sandbox_play scree::needs_libpng)

# These drive the real program under Xvfb.
add_executable(window_tests window_test.cpp)
scree_set_options(window_tests)
scree_use_precompiled(window_tests testing)
target_include_directories(window_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(window_tests PRIVATE scree::scree scree::needs_gmock)
target_compile_definitions(window_tests PRIVATE SCREE_SANDBOX="$<TARGET_FILE:scree_sandbox>")
add_dependencies(window_tests scree_sandbox)
gtest_discover_tests(window_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS window)
