set(routes examples static only_c pkg_config exports fetch_content add_subdirectory ofast plain download
  missing_dependency own_box2d)
if(SCREE_SQLITE AND NOT SCREE_SYSTEM_LIBRARIES)
  list(APPEND routes self_contained deb)
endif()
foreach(route IN LISTS routes)
  add_test(NAME Routes.${route} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} ${route})
  # Two of them build the library again. Each install writes one manifest in the build folder.
  set_tests_properties(Routes.${route} PROPERTIES LABELS routes TIMEOUT 900 RESOURCE_LOCK routes)
endforeach()
set_property(TEST Routes.fetch_content Routes.add_subdirectory APPEND PROPERTY LABELS rebuilds)
