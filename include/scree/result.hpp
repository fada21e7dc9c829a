// How Scree reports bad input: as a value, with the world left as it was.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

#include <scree/export.h>

namespace scree {

struct Error {
    /// One line for a person. It begins with "file:line: " where those are known.
    std::string message;

    /// Throws the message as a std::runtime_error.
    [[noreturn]] SCREE_API void raise() const;
};

/// A value, or the error that prevented it. Reading a value that is not there raises the error,
/// so a game that uses exceptions need not test it.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() { return const_cast<T*>(std::as_const(*this).operator->()); }
    const T* operator->() const {
        if (!*this) error().raise();
        return std::get_if<0>(&state_);
    }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

/// Success, or the error that prevented it.
class [[nodiscard]] Status {
public:
    Status() = default;
    Status(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    const Error& error() const { return error_.value(); }
    /// Raises the error, if there is one.
    void check() const {
        if (error_) error_->raise();
    }

private:
    std::optional<Error> error_;
};

}  // namespace scree
