# Compiles other people's libraries as private parts of ours. Their names get a prefix, because
# hidden visibility does not keep a static Scree apart from a game's own copy.

# scree_prefix_names(<variable> PATTERN <regex> IN <file>... [LINES <regex>])
# Appends macros that rename each identifier that the pattern's group matches in the files.
function(scree_prefix_names variable)
  cmake_parse_arguments(PARSE_ARGV 1 scan "" "PATTERN;LINES" "IN")
  if(NOT scan_LINES)
    set(scan_LINES "${scan_PATTERN}")
  endif()
  set(identifiers "")
  foreach(file IN LISTS scan_IN)
    file(STRINGS ${file} lines REGEX "${scan_LINES}")
    # These characters would split or join the items of a list.
    string(REGEX REPLACE "[][;]" " " lines "${lines} ")
    string(REGEX MATCHALL "${scan_PATTERN}" found "${lines}")
    list(APPEND identifiers ${found})
  endforeach()
  list(TRANSFORM identifiers REPLACE "^${scan_PATTERN}$" "#define \\1 scree_\\1\n")
  list(REMOVE_DUPLICATES identifiers)
  list(JOIN identifiers "" macros)
  set(${variable} "${${variable}}${macros}" PARENT_SCOPE)
endfunction()

# scree_bundle(<name> ROOT <folder> SOURCES <file>... HEADERS <header>... LICENCE <file>
#   [INCLUDES <folder>] [SETTINGS <text>] [OWN_SETTINGS <text>] [USES <name>...])
# Makes the target scree::needs_<name>. Paths are relative to the root, and headers to INCLUDES.
# SETTINGS comes before each source and before each of the headers, wherever it is included.
# OWN_SETTINGS comes only before the sources.
function(scree_bundle name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "ROOT;INCLUDES;LICENCE;SETTINGS;OWN_SETTINGS"
    "SOURCES;HEADERS;USES")
  set(folder ${PROJECT_BINARY_DIR}/bundled/${name})
  set(includes ${library_ROOT}/${library_INCLUDES})
  file(CONFIGURE OUTPUT ${folder}/settings.h CONTENT "#pragma once\n@library_SETTINGS@" @ONLY)
  file(CONFIGURE OUTPUT ${folder}/own_settings.h CONTENT "@library_OWN_SETTINGS@\n" @ONLY)
  set(settings "#include \"${folder}/settings.h\"\n")
  foreach(header IN LISTS library_HEADERS)
    file(CONFIGURE OUTPUT ${folder}/include/${header} @ONLY
      CONTENT "@settings@#include \"@includes@/@header@\"\n")
  endforeach()
  set(wrappers "")
  foreach(source IN LISTS library_SOURCES)
    cmake_path(GET source FILENAME file)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${library_ROOT})
    file(CONFIGURE OUTPUT ${folder}/${file} @ONLY
      CONTENT "@settings@#include \"own_settings.h\"\n#include \"@source@\"\n")
    list(APPEND wrappers ${folder}/${file})
  endforeach()

  set(target scree_bundled_${name})
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${wrappers})
  add_library(scree::needs_${name} ALIAS ${target})
  target_include_directories(${target} SYSTEM BEFORE PUBLIC ${folder}/include ${includes})
  list(TRANSFORM library_USES PREPEND scree::needs_)
  target_link_libraries(${target} PRIVATE ${library_USES})
  scree_set_foreign_flags(${target})
  if(library_LICENCE)
    set_target_properties(${target} PROPERTIES SCREE_LICENCE ${library_ROOT}/${library_LICENCE})
  endif()
endfunction()

# Keeps a parent project's warnings, standards and fast maths away from code that is not ours.
function(scree_set_foreign_flags target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ${SCREE_PIC} UNITY_BUILD OFF
    C_STANDARD 11 C_EXTENSIONS ON CXX_STANDARD 20 COMPILE_WARNING_AS_ERROR OFF
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /w /utf-8)
  else()
    # These libraries are tuned for -O2, and take much longer to compile with -O3.
    target_compile_options(${target} PRIVATE -w "SHELL:-fno-fast-math -ffp-contract=off"
      $<$<CONFIG:Release>:-O2>)
  endif()
endfunction()
