add_library(test_worlds STATIC invariants.cpp worlds.cpp)
scree_set_options(test_worlds)
scree_use_precompiled(test_worlds testing)
target_include_directories(test_worlds PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_worlds PUBLIC scree_io scree::needs_fmt scree::needs_gmock)

scree_add_tests(engine
  api_test.cpp archive_test.cpp bodies_test.cpp damage_test.cpp dice_test.cpp heat_test.cpp liquids_test.cpp loads_test.cpp
  movement_test.cpp promises_test.cpp render_test.cpp save_test.cpp
  casts_test.cpp character_forces_test.cpp character_moving_test.cpp character_promises_test.cpp
  crowds_test.cpp floating_test.cpp flow_test.cpp gauges_test.cpp joints_test.cpp
  edits_test.cpp history_test.cpp nicks_test.cpp inspection_test.cpp scratch_test.cpp walls_test.cpp
  contents_test.cpp plugs_test.cpp machines_test.cpp encounters_test.cpp touches_test.cpp
  hosting_test.cpp powder_test.cpp structures_test.cpp)
target_compile_definitions(engine_tests PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
target_link_libraries(engine_tests PRIVATE test_worlds scree::needs_libxxhash scree::needs_libzstd scree_box2d)
