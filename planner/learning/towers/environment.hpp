#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "planner/learning/value_table.hpp"
#include "planner/puzzle.hpp"

namespace hanoi::learning::towers {

inline constexpr std::size_t max_layouts = 100'000;

/// A layout, as a number whose digits are the disks' pegs.
using State = std::uint32_t;

struct Action {
    planner::Move move;
    ValueTable::Key key = 0;  ///< Stands for the layout and the move together.
    State next = 0;
};

/// The puzzle as a learner meets it: move the tower from the first peg to the last.
class Environment {
public:
    /// Throws std::invalid_argument for a malformed puzzle, or one with more than max_layouts layouts.
    Environment(std::size_t disks, std::size_t pegs);

    [[nodiscard]] const planner::Puzzle& puzzle() const { return puzzle_; }
    [[nodiscard]] static State start() { return 0; }
    [[nodiscard]] State goal() const { return static_cast<State>(actions_.size() - 1); }

    /// The legal moves, in alphabetical order.
    [[nodiscard]] const std::vector<Action>& actions(State state) const;

    [[nodiscard]] State state_of(const planner::Layout& layout) const;
    [[nodiscard]] planner::Layout layout_of(State state) const;
    [[nodiscard]] ValueTable::Key key_of(const planner::Layout& layout, planner::Move move) const;
    [[nodiscard]] std::pair<planner::Layout, planner::Move> pair_of(ValueTable::Key key) const;

private:
    planner::Puzzle puzzle_;
    /// The rules are asked once for each state, when it is first met.
    mutable std::vector<std::vector<Action>> actions_;
};

}  // namespace hanoi::learning::towers
