#pragma once

#include <exception>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "planner/puzzle.hpp"

namespace hanoi::cli::solve {

/// Whoever was reading, such as `head`, has had enough.
struct ReaderGone : std::exception {};

/// Standard output, for listings of any length. Writing throws ReaderGone, or std::system_error.
class Output {
public:
    Output();

    template <typename... Values>
    void print(fmt::format_string<Values...> pattern, Values&&... values) {
        fmt::format_to(fmt::appender{buffer_}, pattern, std::forward<Values>(values)...);
        flush_if_full();
    }
    /// Each move's two letters, between `before` and `after`.
    void print_moves(std::span<const planner::Move> moves, std::string_view before, char after);
    void flush();

private:
    void flush_if_full();

    fmt::memory_buffer buffer_;
};

}  // namespace hanoi::cli::solve
