find_package(OpenGL REQUIRED COMPONENTS EGL OpenGL)

scree_add_tests(occlusion
  emitters_test.cpp gpu.cpp map_test.cpp promises_test.cpp responses_test.cpp shader_test.cpp
  support.cpp)
target_compile_definitions(occlusion_tests PRIVATE SHADERS="${PROJECT_SOURCE_DIR}/shaders")
target_link_libraries(occlusion_tests PRIVATE scree::occlusion OpenGL::EGL OpenGL::OpenGL)

scree_add_doc_program(Occlusion docs/occlusion.md scree::occlusion)
