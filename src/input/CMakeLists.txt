scree_add_room(input USES base SOURCES
  document.cpp file_system.cpp input_error.cpp text_encoding.cpp toml_tidy.cpp values.cpp)
target_link_libraries(scree_input PRIVATE scree::needs_tomlplusplus)
