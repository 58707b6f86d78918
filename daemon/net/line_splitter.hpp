#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace hanoi::daemon::net {

struct Line {
    /// Without its ending. Only the beginning of a line that was too long.
    std::string text;
    bool too_long = false;
};

/// Cuts a stream of bytes into lines, and never holds more than one line's allowance.
class LineSplitter {
public:
    /// Uses up `bytes` as far as the first line ending, or all of them if there is none.
    [[nodiscard]] std::optional<Line> take(std::string_view& bytes, std::size_t limit);
    /// What has come since the last line ending, if anything has.
    [[nodiscard]] std::optional<Line> take_rest();

private:
    Line line_;
    /// A CR is held back until the next byte shows whether it is part of the ending.
    bool carriage_return_ = false;
};

}  // namespace hanoi::daemon::net
