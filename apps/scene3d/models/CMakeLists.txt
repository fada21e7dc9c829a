add_library(scree_models STATIC
  gltf_accessor.cpp gltf_compression.cpp gltf_file.cpp gltf_scene.cpp model.cpp obj.cpp)
scree_set_options(scree_models)
target_include_directories(scree_models
  PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(scree_models
  PUBLIC scree_input scree::needs_fmt
  PRIVATE scree::needs_draco scree::needs_glm scree::needs_json scree::needs_meshoptimizer
    scree::needs_tinygltf scree::needs_tinyobjloader)
