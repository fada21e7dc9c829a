// The readers throw at the first fault. Public functions turn that into an Error with reported().
#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <scree/result.hpp>

#include "base/float_mode.hpp"
#include "base/text.hpp"

namespace scree {

struct Location {
    std::shared_ptr<const std::string> file;
    int line = 0;  ///< From 1; 0 stands for the whole file.

    static Location wholeFile(std::string_view name) {
        return {std::make_shared<const std::string>(name)};
    }
};

/// The line of `file` that holds the byte at `index` of its text.
Location locateByte(const Location& file, std::string_view text, std::size_t index);

/// "file:line: cause", on one line whatever it quotes.
std::string messageAt(const Location& where, std::string_view cause);

class InputError : public std::runtime_error {
public:
    /// Escapes control characters, so that the message is one line whatever it quotes.
    explicit InputError(std::string_view message);
};

/// Throws "file:line: cause".
[[noreturn]] void fail(const Location& where, std::string_view cause);

/// Returns the value, or throws an error that already names its file.
template <class T>
T orThrow(Result<T> result) {
    if (!result) throw InputError(result.error().message);
    return *std::move(result);
}

template <class T>
T orFail(Result<T> result, const Location& where) {
    if (!result) fail(where, result.error().message);
    return *std::move(result);
}

inline void orFail(const Status& status, const Location& where) {
    if (!status) fail(where, status.error().message);
}

/// Wraps every public call that reads a file: calls `read`, and turns what it throws into an Error.
template <class Read>
Result<std::invoke_result_t<Read>> reported(std::string_view file, Read read) {
    const StandardFloats floats;
    try {
        return read();
    } catch (const InputError& error) {
        return Error{error.what()};
    } catch (const std::bad_alloc&) {
        return Error{std::string(file) + ": there is not enough memory to open it"};
    } catch (const std::exception& error) {
        return Error{std::string(file) + ": " + error.what()};
    }
}

}  // namespace scree
