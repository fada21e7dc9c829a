# Each <suite>_test.gd is one test here, since starting Godot costs more than most cases.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.gd)
list(TRANSFORM suites REPLACE "_test\\.gd$" "")
foreach(suite IN LISTS suites)
  add_test(NAME Godot.${suite} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${suite})
  set_tests_properties(Godot.${suite} PROPERTIES LABELS godot TIMEOUT 320)
endforeach()
