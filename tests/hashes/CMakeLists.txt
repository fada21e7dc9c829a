add_executable(scene_hashes scene_hashes.c)
set_target_properties(scene_hashes PROPERTIES C_STANDARD 99)
target_link_libraries(scene_hashes PRIVATE scree::scree_c_static)
if(EMSCRIPTEN)
  # It reads and writes the machine's own files.
  target_link_options(scene_hashes PRIVATE -sNODERAWFS)
endif()
if(SCREE_BUILD_APPS AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME OneResult.EveryBuiltInSceneHasItsPinnedHash
    COMMAND ${PROJECT_SOURCE_DIR}/scripts/hashes --native ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
