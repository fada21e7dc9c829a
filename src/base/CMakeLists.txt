find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

scree_add_room(base SOURCES execution.cpp text.cpp workers.cpp)
target_link_libraries(scree_base PUBLIC hwy::hwy PRIVATE TBB::tbb)
