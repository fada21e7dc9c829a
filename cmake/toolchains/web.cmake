# WebAssembly, with the Emscripten whose emcc is on the PATH. Tests run under Node.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE scree_emscripten OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${scree_emscripten}/cmake/Modules/Platform/Emscripten.cmake)
