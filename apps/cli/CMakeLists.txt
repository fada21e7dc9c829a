add_executable(scree_cli
  arguments.cpp backup.cpp console.cpp dump.cpp file_info.cpp listings.cpp main.cpp occlude.cpp
  open_scene.cpp output_file.cpp output_set.cpp progress_bar.cpp recorder.cpp report.cpp run.cpp
  scene3d_recorder.cpp temporary_files.cpp)
scree_set_options(scree_cli)
set_target_properties(scree_cli PROPERTIES OUTPUT_NAME scree)
target_link_libraries(scree_cli PRIVATE
  scree::scree scree_imaging scree_process scree_scene3d scree::needs_cli11 scree::needs_fmt
  scree::needs_json Threads::Threads)
