scree_add_room(streaming USES io SOURCES
  archive.cpp backup.cpp chunk_source.cpp head.cpp inspection.cpp job_queue.cpp parking.cpp records.cpp
  regions.cpp sqlite_store.cpp stream.cpp streamer.cpp
  cave/basins.cpp cave/dressing.cpp cave/generator.cpp cave/hollows.cpp cave/layout.cpp cave/noise.cpp
  cave/rock.cpp
  store/database.cpp store/journal.cpp store/journal_trial.cpp store/schema.cpp
  store/sqlite_file.cpp store/store_files.cpp store/vfs.cpp)
target_link_libraries(scree_streaming PRIVATE
  scree::needs_libxxhash scree::needs_libzstd scree::needs_sqlite3 Threads::Threads)
