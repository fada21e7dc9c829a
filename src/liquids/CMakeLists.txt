scree_add_room(liquids USES masks SOURCES
  flood.cpp gauge.cpp handover.cpp heads.cpp levelling.cpp looks.cpp outlets.cpp pockets.cpp pools.cpp ports.cpp runs.cpp
  throats.cpp transfers.cpp)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Lets loops with comparisons vectorise. It changes no result.
  target_compile_options(scree_liquids PRIVATE -fno-trapping-math)
endif()
