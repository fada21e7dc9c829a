scree_add_room(flow USES grid SOURCES
  advection.cpp aggregation.cpp coupling.cpp failures.cpp field.cpp friction.cpp interior.cpp kernels.cpp
  landing.cpp loosening.cpp momentum.cpp multigrid.cpp onsets.cpp pairing.cpp patch.cpp patches.cpp
  plane_kernels.cpp projection.cpp scatter.cpp slots.cpp waking.cpp write_back.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # A node's four sides fit one vector. It is safe in this room, which widens no float that it has
  # just narrowed. The other two flags let loops with roots and comparisons vectorise, and change no result.
  target_compile_options(scree_flow PRIVATE -ftree-slp-vectorize -fno-math-errno -fno-trapping-math)
  # A precompiled header would bring back the flags that it was made with.
  set_target_properties(scree_flow PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  # Otherwise this room takes most of the time of the tests.
  target_compile_options(scree_flow PRIVATE -O2)
endif()
