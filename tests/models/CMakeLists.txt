scree_add_tests(models model_test.cpp)
target_link_libraries(models_tests PRIVATE scree_models)
