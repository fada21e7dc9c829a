# Builds what the libraries are made with from source, as the targets scree::needs_<name>.
include(${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)

function(scree_bundle_fmt)
  scree_find_source(fmt)
  scree_bundle(fmt ROOT ${fmt_SOURCE_DIR} SOURCES src/format.cc LICENCE LICENSE.rst
    INCLUDES include HEADERS fmt/format.h fmt/ranges.h
    SETTINGS "#define FMT_BEGIN_NAMESPACE namespace fmt { inline namespace scree_bundled {
#define FMT_END_NAMESPACE } }\n"
    # Clang 20 and later refuse the checks of fmt's own format strings.
    OWN_SETTINGS "#define FMT_CONSTEVAL")
endfunction()

function(scree_bundle_highway)
  scree_find_source(highway)
  scree_bundle(libhwy ROOT ${highway_SOURCE_DIR} SOURCES hwy/abort.cc hwy/per_target.cc hwy/targets.cc
    LICENCE LICENSE-BSD3)
  # Its headers include each other again for each instruction set, so they are not wrapped.
  target_compile_definitions(scree_bundled_libhwy PUBLIC hwy=scree_hwy HWY_STATIC_DEFINE)
endfunction()

function(scree_bundle_tomlplusplus)
  scree_find_source(tomlplusplus)
  scree_bundle(tomlplusplus ROOT ${tomlplusplus_SOURCE_DIR} SOURCES src/toml.cpp LICENCE LICENSE
    INCLUDES include HEADERS toml++/toml.h
    SETTINGS "#define toml scree_toml
#define TOML_HEADER_ONLY 0
#define TOML_ENABLE_FORMATTERS 0
#define TOML_ENABLE_WINDOWS_COMPAT 0\n"
    # Bad input breaks some of the parser's assertions, just before it reports the error. So they
    # must neither be checked, nor be assumed as they are with NDEBUG.
    OWN_SETTINGS "#undef NDEBUG\n#define TOML_ASSERT(condition) static_assert(true)")
endfunction()

function(scree_bundle_utf8proc)
  scree_find_source(utf8proc)
  scree_prefix_names(names IN ${utf8proc_SOURCE_DIR}/utf8proc.h LINES "^UTF8PROC_DLLEXPORT"
    PATTERN "(utf8proc_[A-Za-z0-9_]+)\\(")
  scree_bundle(libutf8proc ROOT ${utf8proc_SOURCE_DIR} SOURCES utf8proc.c HEADERS utf8proc.h
    LICENCE LICENSE.md
    SETTINGS "#define UTF8PROC_STATIC\n#define utf8proc_utf8class scree_utf8proc_utf8class\n${names}")
endfunction()

function(scree_bundle_xxhash)
  scree_find_source(xxhash)
  scree_bundle(libxxhash ROOT ${xxhash_SOURCE_DIR} SOURCES xxhash.c HEADERS xxhash.h LICENCE LICENSE
    SETTINGS "#define XXH_NAMESPACE scree_\n")
endfunction()

function(scree_bundle_zstd)
  scree_find_source(zstd)
  set(root ${zstd_SOURCE_DIR})
  file(GLOB sources RELATIVE ${root} ${root}/lib/common/*.c ${root}/lib/compress/*.c
    ${root}/lib/decompress/*.c)
  list(FILTER sources EXCLUDE REGEX "/(debug|pool|threading|zstdmt_compress)\\.c$")
  list(TRANSFORM sources PREPEND ${root}/ OUTPUT_VARIABLE files)
  scree_prefix_names(names IN ${files} LINES "^[A-Za-z]"
    PATTERN "([EFHZ][A-Z]+_[A-Z]*[a-z][A-Za-z0-9_]*) *\\(")
  # This file undefines the macro that would rename one of its functions.
  file(READ ${root}/lib/common/zstd_common.c common)
  string(REPLACE "unsigned ZSTD_isError(" "unsigned scree_ZSTD_isError(" common "${common}")
  set(renamed ${PROJECT_BINARY_DIR}/bundled/libzstd/renamed/zstd_common.c)
  file(CONFIGURE OUTPUT ${renamed} CONTENT "@common@" @ONLY)
  list(TRANSFORM sources REPLACE ".*/zstd_common\\.c" ${renamed})

  set(settings "#define XXH_NAMESPACE scree_ZSTD_
#define ZSTD_DISABLE_ASM
#define ZSTD_TRACE 0
#define ZSTD_NO_UNUSED_FUNCTIONS\n")
  # Scree compresses at the default level. The higher ones are most of the library's build.
  foreach(strategy GREEDY LAZY LAZY2 BTLAZY2 BTOPT BTULTRA)
    string(APPEND settings "#define ZSTD_EXCLUDE_${strategy}_BLOCK_COMPRESSOR\n")
  endforeach()
  scree_bundle(libzstd ROOT ${root} SOURCES ${sources} INCLUDES lib HEADERS zstd.h LICENCE LICENSE
    SETTINGS "#define ZSTDLIB_VISIBLE\n#define ZSTDERRORLIB_VISIBLE\n${names}" OWN_SETTINGS "${settings}")
  target_include_directories(scree_bundled_libzstd PRIVATE ${root}/lib/common)
endfunction()

function(scree_bundle_zlib)
  scree_find_source(zlib)
  # Z_PREFIX renames everything to z_NAME, and these macros rename that again.
  scree_prefix_names(names IN ${zlib_SOURCE_DIR}/zconf.h
    LINES "^# +define [A-Za-z0-9_]+ +z_" PATTERN " (z_[A-Za-z0-9_]+) ")
  scree_bundle(zlib ROOT ${zlib_SOURCE_DIR} HEADERS zlib.h LICENCE LICENSE
    SOURCES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c
    SETTINGS "#define Z_PREFIX\n#define z_errmsg scree_z_errmsg\n${names}")
endfunction()

function(scree_bundle_libpng)
  scree_find_source(libpng)
  set(root ${libpng_SOURCE_DIR})
  configure_file(${root}/scripts/pnglibconf.h.prebuilt
    ${PROJECT_BINARY_DIR}/bundled/libpng/include/pnglibconf.h COPYONLY)
  file(GLOB sources RELATIVE ${root} ${root}/png*.c)
  list(REMOVE_ITEM sources pngtest.c)
  scree_prefix_names(names IN ${root}/png.h ${root}/pngpriv.h PATTERN "(png_[A-Za-z0-9_]+) ?,")
  scree_prefix_names(names IN ${root}/pngpriv.h PATTERN "(png_sRGB_[a-z]+)")
  scree_bundle(libpng ROOT ${root} SOURCES ${sources} HEADERS png.h LICENCE LICENSE USES zlib
    SETTINGS "#define PNG_PREFIX scree_\n#define PNGPREFIX_H\n${names}"
    # Zig searches its own headers first, and those for macOS include a zlib.h.
    OWN_SETTINGS "#define PNG_ARM_NEON_OPT 0
#define PNG_POWERPC_VSX_OPT 0
#define ZLIB_CONST
#include \"${PROJECT_BINARY_DIR}/bundled/zlib/include/zlib.h\"")
endfunction()

function(scree_bundle_sqlite)
  scree_find_source(sqlite)
  scree_prefix_names(names IN ${sqlite_SOURCE_DIR}/sqlite3.c LINES "^SQLITE_API .*sqlite3_"
    PATTERN "(sqlite3_[a-z0-9_]+)[( ]")
  scree_bundle(sqlite3 ROOT ${sqlite_SOURCE_DIR} SOURCES sqlite3.c HEADERS sqlite3.h SETTINGS "${names}"
    OWN_SETTINGS "#define SQLITE_DEFAULT_MEMSTATUS 0
#define SQLITE_OMIT_DEPRECATED
#define SQLITE_OMIT_JSON
#define SQLITE_OMIT_LOAD_EXTENSION
#define SQLITE_OMIT_SHARED_CACHE")
  target_link_libraries(scree_bundled_sqlite3 PRIVATE Threads::Threads)
endfunction()

scree_bundle_fmt()
scree_bundle_highway()
scree_bundle_tomlplusplus()
scree_bundle_utf8proc()
scree_bundle_xxhash()
scree_bundle_zstd()
scree_bundle_zlib()
scree_bundle_libpng()
if(SCREE_SQLITE)
  scree_bundle_sqlite()
endif()
