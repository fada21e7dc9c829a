# The libraries that a game links.

# What a C++ link adds to a C link, for a project in C that links a static Scree.
set(SCREE_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM SCREE_CXX_RUNTIME "" ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES SCREE_CXX_RUNTIME)

# Puts the dependencies that we compile inside a static library, so that it is whole when installed.
function(scree_absorb target)
  foreach(dependency IN LISTS ARGN)
    get_target_property(imported ${dependency} IMPORTED)
    if(imported)
      target_link_libraries(${target} PRIVATE ${dependency})
    else()
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${dependency}>)
      add_dependencies(${target} ${dependency})
    endif()
  endforeach()
  foreach(library IN LISTS SCREE_CXX_RUNTIME)
    target_link_libraries(${target} INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
  endforeach()
endfunction()

# Hidden visibility does most of this. The linker's list also hides the standard library's templates.
function(scree_limit_exports target)
  if(APPLE OR WIN32)
    return()
  endif()
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
endfunction()

# The same library as another target, but without its need for C++20.
function(scree_add_c_view target library)
  add_library(${target} INTERFACE)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_definitions(${target} INTERFACE $<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>)
  target_link_libraries(${target} INTERFACE $<LINK_ONLY:${library}>)
endfunction()

# scree_add_api(<name> <file> <room> <dependency>...)
# Joins a room and all that it uses into the libraries lib<file>, which see only the public headers:
# scree::<name>_static, scree::<name>_shared, and scree::<name> for the one that BUILD_SHARED_LIBS picks.
# With <name>_c in place of <name>, they are for users of the C API.
function(scree_add_api name file room)
  get_target_property(rooms scree_${room} SCREE_VISIBLE_ROOMS)
  list(TRANSFORM rooms PREPEND scree_)
  list(TRANSFORM rooms REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  list(TRANSFORM ARGN PREPEND scree::needs_ OUTPUT_VARIABLE dependencies)
  set(kinds static)
  if(NOT EMSCRIPTEN)
    list(APPEND kinds shared)
  endif()
  foreach(kind IN LISTS kinds)
    string(TOUPPER ${kind} type)
    set(target ${file}_${kind})
    add_library(${target} ${type} ${objects})
    add_library(scree::${name}_${kind} ALIAS ${target})
    add_dependencies(${target} ${rooms})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # A project in C has no C++ compiler to ask for it.
    target_compile_features(${target} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
    target_link_libraries(${target} PRIVATE Threads::Threads)
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${file} EXPORT_NAME ${name}_${kind} LINKER_LANGUAGE CXX
      EXCLUDE_FROM_ALL $<NOT:$<BOOL:${SCREE_INSTALL}>> SCREE_DEPENDENCIES "${ARGN}")

    scree_add_c_view(${file}_c_${kind} ${target})
    add_library(scree::${name}_c_${kind} ALIAS ${file}_c_${kind})
    set_target_properties(${file}_c_${kind} PROPERTIES EXPORT_NAME ${name}_c_${kind})
  endforeach()

  scree_absorb(${file}_static ${dependencies})
  set(usual static)
  if(EMSCRIPTEN)
    target_link_options(${file}_static INTERFACE ${SCREE_WEB_LINK_FLAGS})
  else()
    target_link_libraries(${file}_shared PRIVATE ${dependencies})
    scree_limit_exports(${file}_shared)
    set_target_properties(${file}_shared PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(BUILD_SHARED_LIBS)
      set(usual shared)
    endif()
  endif()
  if(WIN32)
    target_compile_definitions(${file}_shared INTERFACE SCREE_SHARED)
    set_target_properties(${file}_shared PROPERTIES PREFIX "")
  endif()
  if(MSVC)
    # The DLL's import library would have the same name.
    set_target_properties(${file}_static PROPERTIES OUTPUT_NAME ${file}_static)
  endif()
  add_library(scree::${name} ALIAS ${file}_${usual})
  add_library(scree::${name}_c ALIAS ${file}_c_${usual})
endfunction()

# Fills a folder with the licences of what is compiled into scree::scree_static.
function(scree_copy_licences folder)
  configure_file(${box2d_SOURCE_DIR}/LICENSE ${folder}/box2d.txt COPYONLY)
  get_target_property(dependencies scree_static SCREE_DEPENDENCIES)
  foreach(name IN LISTS dependencies)
    get_target_property(licence scree::needs_${name} SCREE_LICENCE)
    if(licence)
      configure_file(${licence} ${folder}/${name}.txt COPYONLY)
    endif()
  endforeach()
  set(runtime ${SCREE_RUNTIME_LICENCES})
  while(runtime)
    list(POP_FRONT runtime name licence)
    configure_file(${licence} ${folder}/${name}.txt COPYONLY)
  endwhile()
endfunction()
