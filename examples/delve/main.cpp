#include <iostream>

#include <SDL.h>

#include "delve.hpp"

int main(int argc, char** argv) try {
    const std::vector<std::string> args(argv + 1, argv + argc);
    if ((args.size() == 2 || args.size() == 3) && args[0] == "--scripted") {
        playScripted(args[1], args.size() == 3 ? std::stoull(args[2]) : 1);
    } else if (args.empty() || (args.size() == 1 && !args[0].starts_with('-'))) {
        playInWindow(args.empty() ? "" : args[0]);
    } else {
        throw std::runtime_error("usage: delve [STORE], or delve --scripted STORE [SEED]");
    }
} catch (const std::exception& error) {
    std::cerr << "delve: " << error.what() << '\n';
    if (SDL_WasInit(0)) SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Delve", error.what(), {});
    return 1;
}
