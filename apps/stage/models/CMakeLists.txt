add_library(scree_models STATIC
  gltf_accessor.cpp gltf_file.cpp gltf_mesh.cpp gltf_scene.cpp gltf_screening.cpp model.cpp obj.cpp
  polygon.cpp)
scree_set_options(scree_models)
target_include_directories(scree_models
  PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(scree_models
  PUBLIC scree_input
  PRIVATE scree::needs_fmt scree::needs_glm scree::needs_tinygltf scree::needs_tinyobjloader)
