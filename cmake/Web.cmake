# What Scree needs under Emscripten.

# C's longjmp and C++'s exceptions share one mechanism there, so all files need the same flag.
set(SCREE_WEB_FLAGS -msimd128 -fwasm-exceptions)
add_compile_options(${SCREE_WEB_FLAGS})
# A step needs more than the default 64 KB of stack.
set(SCREE_WEB_LINK_FLAGS ${SCREE_WEB_FLAGS} -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
if(PROJECT_IS_TOP_LEVEL)
  # The module is linked whole, so position-independent code would only make it larger. So would -O3.
  set(SCREE_PIC OFF)
  add_compile_options($<$<CONFIG:Release>:-O2>)
endif()

# Makes scree.mjs and scree.wasm, an ES module that exports both C APIs.
function(scree_add_web_module)
  set(exports "_malloc\n_free\n")
  file(GLOB headers ${PROJECT_SOURCE_DIR}/include/scree/*.h)
  foreach(header IN LISTS headers)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nSCREE_API[^(#]*[ *\n]scree_[a-z0-9_]+\\(" found "${text}")
    list(TRANSFORM found REPLACE ".*[ *\n](scree_[a-z0-9_]+)\\($" "_\\1\n")
    string(APPEND exports ${found})
  endforeach()
  set(list ${PROJECT_BINARY_DIR}/web_exports.txt)
  file(CONFIGURE OUTPUT ${list} CONTENT "@exports@" @ONLY)
  file(CONFIGURE OUTPUT web_module.cpp CONTENT "")
  add_executable(scree_web ${PROJECT_BINARY_DIR}/web_module.cpp)
  target_link_libraries(scree_web PRIVATE scree::scree_static scree::occlusion_static)
  target_link_options(scree_web PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6
    -sEXPORTED_FUNCTIONS=@${list}
    -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,HEAP32,HEAPU32,HEAPF64,stringToNewUTF8,UTF8ToString)
  # Where no tick spends its time, size counts for more than speed.
  foreach(cold io input materials world streaming capi bundled_sqlite3 bundled_tomlplusplus
      bundled_fmt bundled_libpng bundled_libxxhash bundled_libzstd bundled_zlib)
    if(TARGET scree_${cold})
      target_compile_options(scree_${cold} PRIVATE $<$<CONFIG:Release>:-Oz>)
      set_target_properties(scree_${cold} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  target_link_options(scree_web PRIVATE $<$<CONFIG:Release>:LINKER:--compress-relocations,--strip-debug>)
  set_target_properties(scree_web PROPERTIES OUTPUT_NAME scree SUFFIX .mjs LINK_DEPENDS ${list}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # Its higher levels take four times as long, for one more per cent.
  find_program(SCREE_WASM_OPT wasm-opt NO_CMAKE_FIND_ROOT_PATH)
  if(SCREE_WASM_OPT AND CMAKE_BUILD_TYPE STREQUAL "Release")
    set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
      reference-types sign-ext simd)
    list(TRANSFORM features PREPEND --enable-)
    add_custom_command(TARGET scree_web POST_BUILD
      COMMAND ${SCREE_WASM_OPT} -O1 ${features} scree.wasm -o scree.wasm
      WORKING_DIRECTORY ${PROJECT_BINARY_DIR} VERBATIM)
  endif()

  # The package and the playground carry the licences of all that is in the module.
  configure_file(${PROJECT_SOURCE_DIR}/LICENSE licences/scree.txt COPYONLY)
  configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE licences/emscripten.txt COPYONLY)
  scree_copy_licences(licences)
endfunction()
