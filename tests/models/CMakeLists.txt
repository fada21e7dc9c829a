scree_add_tests(models model_test.cpp stage_limits_test.cpp)
target_link_libraries(models_tests PRIVATE scree_stage)
