scree_add_tests(occlusion
  emitters_test.cpp map_test.cpp motion_test.cpp promises_test.cpp responses_test.cpp support.cpp)
target_link_libraries(occlusion_tests PRIVATE scree::occlusion)

find_package(OpenGL QUIET COMPONENTS EGL OpenGL)
if(TARGET OpenGL::EGL AND TARGET OpenGL::OpenGL)
  target_sources(occlusion_tests PRIVATE gpu.cpp shader_test.cpp)
  target_compile_definitions(occlusion_tests PRIVATE SHADERS="${PROJECT_SOURCE_DIR}/shaders")
  target_link_libraries(occlusion_tests PRIVATE OpenGL::EGL OpenGL::OpenGL)
else()
  message(STATUS "Scree: leaving out the tests of the shader, which need EGL and OpenGL")
endif()

scree_add_doc_program(Occlusion docs/occlusion.md scree::occlusion)
