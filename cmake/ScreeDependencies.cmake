# Finds the system's copies of what the libraries are made with, as the targets scree::needs_<name>.
# A package that was built with them uses it too, for its static libraries. It lists the Debian
# packages that are missing in SCREE_MISSING.

set(SCREE_MISSING "")
find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  set(SCREE_MISSING pkg-config)
  return()
endif()

# scree_need(<pkg-config name> <Debian package> [<version, as >=1.2>])
macro(scree_need name package)
  pkg_check_modules(scree_${name} QUIET IMPORTED_TARGET ${name}${ARGN})
  if(NOT scree_${name}_FOUND)
    list(APPEND SCREE_MISSING ${package})
  elseif(NOT TARGET scree::needs_${name})
    add_library(scree::needs_${name} INTERFACE IMPORTED)
    target_link_libraries(scree::needs_${name} INTERFACE PkgConfig::scree_${name})
  endif()
endmacro()

scree_need(fmt libfmt-dev >=9.1)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  # Scree needs its NEON without the crypto extension.
  scree_need(libhwy libhwy-dev >=1.2)
else()
  scree_need(libhwy libhwy-dev >=1.0.3)
endif()
scree_need(libpng libpng-dev)
scree_need(libutf8proc libutf8proc-dev)
scree_need(libxxhash libxxhash-dev)
scree_need(libzstd libzstd-dev)
scree_need(tomlplusplus libtomlplusplus-dev >=3.3)
scree_need(zlib zlib1g-dev)
if(SCREE_SQLITE)
  scree_need(sqlite3 libsqlite3-dev >=3.31)
endif()
list(JOIN SCREE_MISSING " " SCREE_MISSING)
