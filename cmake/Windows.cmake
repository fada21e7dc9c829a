# What every target needs on Windows.
if(MINGW)
  # The programs and DLLs then need none of the compiler's DLLs beside them.
  add_link_options(-static)
  # GCC aligns the stack to only 16 bytes there, yet spills AVX values as if it had done more.
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move SCREE_HAS_UNALIGNED_MOVES)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    if(NOT SCREE_HAS_UNALIGNED_MOVES)
      message(FATAL_ERROR "Scree's AVX kernels need binutils 2.38 or later with MinGW's GCC")
    endif()
    # A target compiled as one unit may have more than 65,535 sections.
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
  endif()
elseif(MSVC)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:/utf-8;/bigobj;/fp:precise;/Zc:preprocessor>")
  add_compile_definitions(NOMINMAX _CRT_SECURE_NO_WARNINGS)
endif()
