scree_add_tests(models gltf_test.cpp model_test.cpp obj_test.cpp scene3d_limits_test.cpp)
target_link_libraries(models_tests PRIVATE scree_scene3d)
