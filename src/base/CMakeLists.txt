find_package(TBB REQUIRED)

scree_add_room(base SOURCES text.cpp workers.cpp)
target_link_libraries(scree_base PRIVATE TBB::tbb)
