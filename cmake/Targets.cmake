# Gives a target the project's language level, warnings and floating-point rules.
function(scree_set_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-add rounds differently, which would tie results to the instruction set. These
    # follow a parent project's flags, and are one group so that CMake drops neither as a repeat.
    target_compile_options(${target} PRIVATE "SHELL:-fno-fast-math -ffp-contract=off"
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
      -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # Loops that must vectorise join their tests with `&`, which does not branch.
    target_compile_options(${target} PRIVATE -Wno-unknown-warning-option
      -Wno-bitwise-instead-of-logical)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Where GCC 12 packs two doubles into a vector, it drops a cast to float and back, and with it
    # the rounding. Results would then differ between processors and optimisation levels.
    target_compile_options(${target} PRIVATE -fno-tree-slp-vectorize)
  endif()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
  get_target_property(inherited ${target} COMPILE_OPTIONS)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND
      "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}} ${inherited}" MATCHES "-Ofast")
    # It also lets GCC invent writes, which would race between tasks.
    target_compile_options(${target} PRIVATE -fno-allow-store-data-races)
  endif()
  if(SCREE_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # It takes an included source for a header.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${SCREE_WARNINGS_AS_ERRORS}
    UNITY_BUILD ${SCREE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# The same, with the precompiled standard headers if there are any.
function(scree_set_options target)
  scree_set_flags(${target})
  scree_use_precompiled(${target} standard)
endfunction()

# Gives a target <stem>_windows.cpp or <stem>_posix.cpp. It is compiled alone, so that the system's
# macros reach no other file.
function(scree_add_system_file target stem)
  if(WIN32)
    set(file ${stem}_windows.cpp)
    set(definitions NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
  else()
    set(file ${stem}_posix.cpp)
    set(definitions _FILE_OFFSET_BITS=64)
  endif()
  target_sources(${target} PRIVATE ${file})
  set_source_files_properties(${file} PROPERTIES
    COMPILE_DEFINITIONS "${definitions}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# scree_add_room(<name> SOURCES <file>... [USES <room>...])
# Declares src/<name> or support/<name> as the library scree_<name>. Configuring fails if one of its
# files includes a header of a room that it does not use, directly or through another room.
function(scree_add_room name)
  cmake_parse_arguments(PARSE_ARGV 1 room "" "" "SOURCES;USES")
  set(target scree_${name})
  add_library(${target} STATIC ${room_SOURCES})
  scree_set_options(${target})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/include ${parent})
  target_link_libraries(${target} PRIVATE scree::needs_fmt)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE SCREE_EXPORTING)
  endif()

  set(visible ${name})
  foreach(used IN LISTS room_USES)
    target_link_libraries(${target} PUBLIC scree_${used})
    get_target_property(through scree_${used} SCREE_VISIBLE_ROOMS)
    list(APPEND visible ${through})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${target} PROPERTIES SCREE_VISIBLE_ROOMS "${visible}" EXCLUDE_FROM_ALL ON
    POSITION_INDEPENDENT_CODE ${SCREE_PIC} CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

  file(GLOB_RECURSE files *.cpp *.hpp)
  foreach(file IN LISTS files)
    # Highway includes such a file again for each instruction set.
    file(STRINGS ${file} repeated REGEX "^#define HWY_TARGET_INCLUDE")
    if(repeated)
      set_property(SOURCE ${file} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    file(STRINGS ${file} includes REGEX "^#include \"[a-z]+/")
    foreach(line IN LISTS includes)
      string(REGEX MATCH "\"([a-z]+)/" _ "${line}")
      if(NOT CMAKE_MATCH_1 IN_LIST visible)
        message(FATAL_ERROR "${file}: room '${name}' may not include from '${CMAKE_MATCH_1}'")
      endif()
    endforeach()
  endforeach()
endfunction()
