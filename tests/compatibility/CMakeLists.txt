# Programs and files of earlier releases. They must pass unchanged: add to them, and never edit them.
add_executable(api_0_1 api_0_1.cpp)
scree_set_flags(api_0_1)
target_link_libraries(api_0_1 PRIVATE scree::scree_shared scree::occlusion_shared)
add_test(NAME Compatibility.api_0_1 COMMAND api_0_1 ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)

add_executable(api_backups api_backups.cpp)
scree_set_flags(api_backups)
target_link_libraries(api_backups PRIVATE scree::scree_shared)
add_test(NAME Compatibility.api_backups COMMAND api_backups)

add_executable(api_liquids api_liquids.cpp)
scree_set_flags(api_liquids)
target_link_libraries(api_liquids PRIVATE scree::scree_shared)
add_test(NAME Compatibility.api_liquids COMMAND api_liquids)

add_executable(api_machines api_machines.cpp)
scree_set_flags(api_machines)
target_link_libraries(api_machines PRIVATE scree::scree_shared)
add_test(NAME Compatibility.api_machines COMMAND api_machines)

add_executable(api_hosts api_hosts.cpp)
scree_set_flags(api_hosts)
target_link_libraries(api_hosts PRIVATE scree::scree_shared)
add_test(NAME Compatibility.api_hosts COMMAND api_hosts)
