#pragma once

#include <stdexcept>

namespace hanoi::planner {

/// The text is not a peg, cell, move, layout or mode at all.
class BadNotation : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// The layout is well formed, but it cannot exist or it does not fit the puzzle.
class IllegalLayout : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

class IllegalMove : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

}  // namespace hanoi::planner
