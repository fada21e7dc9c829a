# Makes scree::needs_utfcpp. It is only headers, so a game that links Scree statically never needs it.
if(SCREE_SYSTEM_LIBRARIES)
  find_path(SCREE_UTFCPP_HEADERS utf8/unchecked.h PATH_SUFFIXES utf8cpp)
  if(NOT SCREE_UTFCPP_HEADERS)
    message(FATAL_ERROR "Scree needs utfcpp. Turn SCREE_SYSTEM_LIBRARIES off or, on Debian or Ubuntu, run:\n"
      " sudo apt-get install libutfcpp-dev")
  endif()
else()
  scree_find_source(utfcpp)
  set(SCREE_UTFCPP_HEADERS ${utfcpp_SOURCE_DIR}/source)
endif()
add_library(scree::needs_utfcpp INTERFACE IMPORTED)
target_include_directories(scree::needs_utfcpp INTERFACE ${SCREE_UTFCPP_HEADERS})
