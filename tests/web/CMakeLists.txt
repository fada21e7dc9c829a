# Under Node, the C API's tests and the module. The rest of the tests need threads or processes.
add_subdirectory(../capi capi)
add_test(NAME Web.TheModuleStepsAndDrawsAScene COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR}
  ${CMAKE_CURRENT_SOURCE_DIR}/module_test.mjs $<TARGET_FILE:scree_web>
  ${PROJECT_SOURCE_DIR}/tests/hashes/pinned.txt)
