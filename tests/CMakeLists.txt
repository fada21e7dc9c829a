find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# scree_add_tests(<name> <source>...) builds <name>_tests, which may include any room's headers.
function(scree_add_tests name)
  add_executable(${name}_tests ${ARGN})
  scree_set_options(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE scree_io fmt::fmt GTest::gmock_main rapidcheck)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

add_subdirectory(engine)
add_subdirectory(geometry)
add_subdirectory(io)
if(SCREE_BUILD_APPS)
  add_subdirectory(cli)
endif()

# The README's program, as a game would build it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
string(REGEX MATCH "```cpp\n([^`]*)```" _ "${readme}")
file(CONFIGURE OUTPUT readme_program.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(readme_program ${CMAKE_CURRENT_BINARY_DIR}/readme_program.cpp)
scree_set_options(readme_program)
target_link_libraries(readme_program PRIVATE scree::scree)
add_test(NAME Readme.ProgramRuns COMMAND readme_program)
