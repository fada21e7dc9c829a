# A project of its own, which builds against an installed Scree (docs/embedding.md).
cmake_minimum_required(VERSION 3.25)
project(scree_examples LANGUAGES C CXX)

if(NOT TARGET scree::scree)
  find_package(scree REQUIRED)
endif()
set(CMAKE_C_STANDARD 99)
enable_testing()

function(add_example name library)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

add_example(least_c scree::scree least.c)
add_example(least_cpp scree::scree least.cpp)
add_example(rain scree::occlusion rain.cpp)
foreach(name least_c least_cpp rain)
  add_test(NAME Examples.${name} COMMAND ${name})
endforeach()

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME Examples.pour
    COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/pour.py $<TARGET_FILE:scree::scree_shared>)
endif()

find_package(SDL2 CONFIG)
if(SDL2_FOUND)
  add_example(screen "scree::scree;SDL2::SDL2" screen.c)
  add_test(NAME Examples.screen COMMAND screen 30)
  set_tests_properties(Examples.screen PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy)

  add_example(delve "scree::scree;SDL2::SDL2"
    delve/main.cpp delve/rules.cpp delve/script.cpp delve/temple.cpp delve/window.cpp)
  add_test(NAME Examples.delve_afresh COMMAND ${CMAKE_COMMAND} -E rm -f quest.screedb)
  add_test(NAME Examples.delve COMMAND delve --scripted quest.screedb)
  set_tests_properties(Examples.delve_afresh PROPERTIES FIXTURES_SETUP quest)
  set_tests_properties(Examples.delve PROPERTIES FIXTURES_REQUIRED quest)

  add_example(duel "scree::scree;SDL2::SDL2" duel/game.cpp duel/main.cpp duel/rollback.cpp duel/window.cpp)
  add_test(NAME Examples.duel COMMAND duel --scripted)
endif()
