add_library(scree_fuzz_targets STATIC
  calls.cpp choices.cpp masks.cpp materials.cpp models.cpp pictures.cpp player.cpp replays.cpp
  saves.cpp scenes.cpp sections.cpp scenes3d.cpp stores.cpp support.cpp targets.cpp worlds.cpp)
scree_set_options(scree_fuzz_targets)
# The targets spend their time in the library.
target_compile_options(scree_fuzz_targets PRIVATE $<$<CONFIG:Release>:-Og>)
target_include_directories(scree_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(scree_fuzz_targets PRIVATE SCREE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(scree_fuzz_targets
  PUBLIC scree_streaming PRIVATE scree_scene3d scree::needs_fmt scree::needs_zlib)

if(SCREE_BUILD_FUZZER)
  add_executable(scree_fuzz main.cpp mutation.cpp)
  scree_set_options(scree_fuzz)
  target_link_libraries(scree_fuzz PRIVATE scree_fuzz_targets)
  target_link_options(scree_fuzz PRIVATE -fsanitize=fuzzer)
  target_compile_definitions(scree_input PRIVATE SCREE_FUZZING)
  # Tracing comparisons finds a reader's keywords, but would only slow the simulation.
  foreach(reader scree_input scree_io scree_models)
    target_compile_options(${reader} PRIVATE -fsanitize-coverage=trace-cmp)
  endforeach()
endif()

if(SCREE_BUILD_TESTS)
  add_executable(fuzz_tests inputs_test.cpp)
  scree_set_flags(fuzz_tests)
  target_compile_options(fuzz_tests PRIVATE $<$<CONFIG:Release>:-Og>)
  target_link_libraries(fuzz_tests PRIVATE scree_fuzz_targets scree::needs_gmock)
  include(GoogleTest)
  gtest_discover_tests(fuzz_tests DISCOVERY_MODE PRE_TEST)
endif()
