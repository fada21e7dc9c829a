find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_executable(scree_cli
  arguments.cpp console.cpp dump.cpp json.cpp listings.cpp main.cpp open_scene.cpp output_file.cpp
  progress_bar.cpp recorder.cpp report.cpp run.cpp temporary_files.cpp)
scree_set_options(scree_cli)
set_target_properties(scree_cli PROPERTIES OUTPUT_NAME scree)
target_link_libraries(scree_cli PRIVATE
  scree::scree scree_imaging CLI11::CLI11 fmt::fmt Threads::Threads)
