# scree_embed(<target> <function> <folder>)
# Compiles every .toml file of a folder into a target, as the function
# `std::vector<EmbeddedFile> scree::<function>()`.
function(scree_embed target function folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.toml)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFiles.cmake)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} "-DFILES=${files}" -DOUTPUT=${output}
      -P ${script}
    DEPENDS ${files} ${script}
    COMMENT "Embedding ${folder}"
    VERBATIM)
  set_property(SOURCE ${output} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${output})
endfunction()

# scree_embed_bytes(<target> <name> <file>)
# Compiles a file into a target, as C's `const unsigned char <name>[]` and `const int <name>Size`.
function(scree_embed_bytes target name file)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedBytes.cmake)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFILE=${file} -DOUTPUT=${output} -P ${script}
    DEPENDS ${file} ${script}
    COMMENT "Embedding ${file}"
    VERBATIM)
  set_source_files_properties(${output} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${output})
endfunction()
