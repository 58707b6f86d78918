#pragma once

#include <cstddef>
#include <optional>

#include "planner/learning/marking/words.hpp"

// The spellings of one move. A function that finds none leaves the cursor where it was.
namespace hanoi::learning {

/// A move as it was written. What its numbers mean depends on the rest of the list.
struct WrittenMove {
    char from = 0;  ///< A digit or a lower-case letter.
    char to = 0;
    std::optional<std::size_t> disk;
    std::optional<std::size_t> leading_number;  ///< The 1 of `1 A C`: a disk, or a count of the steps.
    std::size_t line = 0;
};

/// One move among others: `AC`, `A to C`, `[1, 3]`, `(1, A, C)`, `Move disk 1 from peg A to peg C`.
[[nodiscard]] std::optional<WrittenMove> take_move(Words& words);

/// A move with nothing after it, which may also be `A,C`, `13` or `1 A C`.
[[nodiscard]] std::optional<WrittenMove> only_move(Words words);

/// Skips what numbers or heads a line: `1.`, `Step 1:`, `[1]`, a bullet, `moves =`.
void skip_label(Words& words);

}  // namespace hanoi::learning
