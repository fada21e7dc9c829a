# Parsing other people's headers is a third of a build.

set(SCREE_STANDARD_HEADERS
  <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <set> <span>
  <string> <unordered_map> <variant> <vector>)

# scree_precompile(<name> [HEADERS <header>...] [LINK <library>...])
# Precompiles the standard headers, and any more.
function(scree_precompile name)
  if(NOT SCREE_PRECOMPILE)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 set "" "" "HEADERS;LINK")
  set(target scree_${name}_headers)
  file(CONFIGURE OUTPUT ${target}.cpp CONTENT "")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.cpp)
  scree_set_flags(${target})
  target_link_libraries(${target} PRIVATE ${set_LINK})
  target_precompile_headers(${target} PRIVATE ${SCREE_STANDARD_HEADERS} ${set_HEADERS})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ${SCREE_PIC})
endfunction()

function(scree_use_precompiled target name)
  if(SCREE_PRECOMPILE)
    # The compiler takes them only with the flags that they were made with.
    target_compile_options(${target} PRIVATE $<$<BOOL:${SCREE_PIC}>:-fPIC>)
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM scree_${name}_headers)
  endif()
endfunction()

scree_precompile(standard)
