set(check ${PROJECT_SOURCE_DIR}/scripts/one_definition.py)
add_test(NAME Definitions.EachNameHasOne COMMAND ${check} include src support apps
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME Definitions.TheCheckFindsEachKindOfClash COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${check})
