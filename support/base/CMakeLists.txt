scree_add_room(base SOURCES
  archive.cpp checks.cpp c_calls.cpp dice.cpp execution.cpp float_mode.cpp forks.cpp recycled.cpp result.cpp text.cpp
  thread_pool.cpp workers.cpp)
target_link_libraries(scree_base PUBLIC scree::needs_libhwy PRIVATE scree::needs_libutf8proc Threads::Threads)
scree_add_system_file(scree_base os)
