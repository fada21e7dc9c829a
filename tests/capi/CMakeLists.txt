# These link the shared libraries, where there are any, so they also show that those export enough.
set(kind shared)
if(EMSCRIPTEN)
  set(kind static)
endif()

function(scree_add_c_test name library)
  add_executable(${name} ${ARGN} check.c)
  set_target_properties(${name} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${SCREE_WARNINGS_AS_ERRORS})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-missing-field-initializers)
  target_link_libraries(${name} PRIVATE ${library} m)
  add_test(NAME CApi.${name} COMMAND ${name})
endfunction()

scree_add_c_test(c_engine scree::scree_${kind} engine_test.c)
scree_add_c_test(c_misuse scree::scree_${kind} misuse_test.c)
scree_add_c_test(c_streams scree::scree_${kind} streams_test.c)
scree_add_c_test(c_backup scree::scree_${kind} backup_test.c)
scree_add_c_test(c_momentum scree::scree_${kind} momentum_test.c)
scree_add_c_test(c_machines scree::scree_${kind} machines_test.c)
scree_add_c_test(c_hosts scree::scree_${kind} hosts_test.c)
scree_add_c_test(c_paths scree::scree_${kind} paths_test.c)
scree_add_c_test(c_warnings scree::scree_${kind} warnings_test.c)
scree_add_c_test(c_occlusion scree::occlusion_${kind} occlusion_test.c)

if(EMSCRIPTEN)
  return()
endif()
scree_add_tests(twin twin_test.cpp)
add_library(twin_in_c STATIC twin.c check.c)
target_link_libraries(twin_in_c PRIVATE scree::scree_static)
target_link_libraries(twin_tests PRIVATE twin_in_c)
