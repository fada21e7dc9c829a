# Gets the sources of other people's libraries, from a local folder or else from their makers.
include_guard(GLOBAL)

if("$ENV{SCREE_SOURCES}" STREQUAL "")
  cmake_path(SET scree_default_sources NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build/sources)
else()
  file(TO_CMAKE_PATH "$ENV{SCREE_SOURCES}" scree_default_sources)
endif()
set(SCREE_SOURCES ${scree_default_sources} CACHE PATH
  "Sources of dependencies, a folder each, to use instead of downloading them")

# scree_declare_source(<name> URL <archive> SHA256 <hash>)
# scree_declare_source(<name> GIT <repository> TAG <tag or commit>)
# Pins a source. Nothing is downloaded until scree_find_source() asks for it.
function(scree_declare_source name)
  cmake_parse_arguments(PARSE_ARGV 1 pin "" "URL;SHA256;GIT;TAG" "")
  if(pin_URL AND pin_SHA256)
    set(origin URL ${pin_URL} URL_HASH SHA256=${pin_SHA256} DOWNLOAD_EXTRACT_TIMESTAMP OFF)
  elseif(pin_GIT AND pin_TAG)
    set(origin GIT_REPOSITORY ${pin_GIT} GIT_TAG ${pin_TAG})
  else()
    message(FATAL_ERROR "The source '${name}' needs a URL and its SHA256, or a GIT and a TAG")
  endif()
  set_property(GLOBAL PROPERTY SCREE_ORIGIN_${name} ${origin})
endfunction()

# scree_find_source(<name>)
# Sets <name>_SOURCE_DIR. The folder may be shared between builds, so never write to it.
function(scree_find_source name)
  get_property(origin GLOBAL PROPERTY SCREE_ORIGIN_${name})
  if(NOT origin)
    message(FATAL_ERROR "No source named '${name}' is declared")
  endif()
  if(IS_DIRECTORY ${SCREE_SOURCES}/${name})
    set(${name}_SOURCE_DIR ${SCREE_SOURCES}/${name} PARENT_SCOPE)
    return()
  endif()
  list(GET origin 1 address)
  message(STATUS "Scree: taking ${name} from ${address}, since ${SCREE_SOURCES} lacks it")
  include(FetchContent)
  # The prefix keeps it apart from a game's own copy. The subfolder does not exist, so that the
  # library's own CMakeLists.txt adds no options or targets.
  FetchContent_Declare(scree_${name} ${origin} SOURCE_SUBDIR not-configured)
  FetchContent_MakeAvailable(scree_${name})
  FetchContent_GetProperties(scree_${name} SOURCE_DIR folder)
  set(${name}_SOURCE_DIR ${folder} PARENT_SCOPE)
endfunction()
