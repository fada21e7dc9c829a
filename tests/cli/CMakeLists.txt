scree_add_tests(cli
  command_test.cpp decoders.cpp fixture.cpp imaging_test.cpp occlude_test.cpp outputs_test.cpp
  backup_test.cpp scene3d_test.cpp store_test.cpp warnings_test.cpp)
target_link_libraries(cli_tests PRIVATE scree_imaging scree_scene3d scree::needs_libpng)
target_compile_definitions(cli_tests PRIVATE SCREE_COMMAND="$<TARGET_FILE:scree_cli>")
add_dependencies(cli_tests scree_cli)
