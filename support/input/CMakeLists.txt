scree_add_room(input USES base SOURCES
  document.cpp file_system.cpp input_error.cpp text_faults.cpp text_limits.cpp values.cpp
  warnings.cpp)
target_link_libraries(scree_input PRIVATE scree::needs_tomlplusplus)
