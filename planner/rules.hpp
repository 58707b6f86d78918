#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/errors.hpp"
#include "planner/puzzle.hpp"

namespace hanoi::planner {

/// Throws std::invalid_argument if a size is out of range, or a forbidden move or blocked cell is off the
/// board.
void check_puzzle(const Puzzle& puzzle);
/// Throws IllegalLayout unless the layout has the puzzle's disks, on the puzzle's pegs.
void check_fits(const Puzzle& puzzle, const Layout& layout);
/// A blocked cell in which the layout has a disk, if there is one.
[[nodiscard]] std::optional<Cell> blocked_cell_used(const Puzzle& puzzle, const Layout& layout);

[[nodiscard]] bool is_legal(const Puzzle& puzzle, const Layout& layout, Move move);
/// The reason in words, or nothing if the move is legal.
[[nodiscard]] std::optional<std::string> why_illegal(const Puzzle& puzzle, const Layout& layout, Move move);
/// In alphabetical order.
[[nodiscard]] std::vector<Move> legal_moves(const Puzzle& puzzle, const Layout& layout);
/// The layout that the move leaves. Throws IllegalMove if it takes from an empty peg or covers a smaller
/// disk; forbidden moves and blocked cells are for why_illegal() to judge.
[[nodiscard]] Layout after(const Layout& layout, Move move);

/// The board as lines of ASCII, top level first and peg letters last. A blocked cell is an `x`.
[[nodiscard]] std::vector<std::string> draw(const Puzzle& puzzle, const Layout& layout);

}  // namespace hanoi::planner
