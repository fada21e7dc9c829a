scree_add_tests(models gltf_test.cpp model_test.cpp obj_test.cpp scene3d_limits_test.cpp)
target_link_libraries(models_tests PRIVATE scree_scene3d)
# Only the system's builds of the codecs have the encoders that make these tests' files.
if(NOT TARGET scree_built_draco AND NOT TARGET scree_built_meshoptimizer)
  target_sources(models_tests PRIVATE compression_test.cpp)
  target_link_libraries(models_tests PRIVATE scree::needs_draco scree::needs_meshoptimizer)
endif()
