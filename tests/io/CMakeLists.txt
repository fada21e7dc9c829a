scree_add_tests(io limits_test.cpp material_file_test.cpp picture_test.cpp scene_test.cpp
  text_test.cpp warnings_test.cpp)
target_link_libraries(io_tests PRIVATE scree::needs_libpng scree::needs_libzstd scree::needs_libxxhash)
