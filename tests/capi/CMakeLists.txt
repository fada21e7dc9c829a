# These link the shared libraries, so they also show that those export enough.
function(scree_add_c_test name library)
  add_executable(${name} ${ARGN} check.c)
  set_target_properties(${name} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${SCREE_WARNINGS_AS_ERRORS})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-missing-field-initializers)
  target_link_libraries(${name} PRIVATE ${library} m)
  add_test(NAME CApi.${name} COMMAND ${name})
endfunction()

scree_add_c_test(c_engine scree::scree_shared engine_test.c)
scree_add_c_test(c_misuse scree::scree_shared misuse_test.c)
scree_add_c_test(c_streams scree::scree_shared streams_test.c)
scree_add_c_test(c_backup scree::scree_shared backup_test.c)
scree_add_c_test(c_paths scree::scree_shared paths_test.c)
scree_add_c_test(c_warnings scree::scree_shared warnings_test.c)
scree_add_c_test(c_occlusion scree::occlusion_shared occlusion_test.c)

scree_add_tests(twin twin_test.cpp)
add_library(twin_in_c STATIC twin.c check.c)
target_link_libraries(twin_in_c PRIVATE scree::scree_static)
target_link_libraries(twin_tests PRIVATE twin_in_c)
