set(sqlite_store "")
if(SCREE_SQLITE)
  set(sqlite_store backup.cpp sqlite_store.cpp
    store/database.cpp store/journal.cpp store/journal_trial.cpp store/schema.cpp
    store/sqlite_file.cpp store/store_files.cpp store/vfs.cpp)
endif()
scree_add_room(streaming USES io SOURCES
  chunk_source.cpp file_store.cpp head.cpp inspection.cpp job_queue.cpp packed_store.cpp
  records.cpp regions.cpp stream.cpp stream_events.cpp rewinding.cpp
  streamer.cpp undo_log.cpp ${sqlite_store}
  cave/basins.cpp cave/dressing.cpp cave/generator.cpp cave/hollows.cpp cave/layout.cpp cave/noise.cpp
  cave/rock.cpp)
target_link_libraries(scree_streaming PRIVATE
  scree::needs_libxxhash scree::needs_libzstd Threads::Threads)
if(SCREE_SQLITE)
  target_link_libraries(scree_streaming PRIVATE scree::needs_sqlite3)
  target_compile_definitions(scree_streaming PRIVATE SCREE_SQLITE)
endif()
