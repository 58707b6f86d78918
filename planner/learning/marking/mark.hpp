#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "planner/learning/distance.hpp"
#include "planner/learning/marking/move_list.hpp"

namespace hanoi::learning {

/// The first move after which the goal could no longer be reached in the fewest moves.
struct LostGround {
    std::size_t index = 0;
    Distance before;
    Distance after;
};

struct Mark {
    /// How many moves were made. If the next is illegal, `illegal` says why.
    std::size_t legal_moves = 0;
    std::optional<std::string> illegal;
    planner::Layout end;
    bool reached_goal = false;

    Distance shortest;
    Distance remaining;
    std::optional<LostGround> lost_ground;
    /// False if the budget ran out before it was known whether, or where, ground was lost.
    bool ground_known = true;

    [[nodiscard]] bool passes() const { return reached_goal && !illegal; }
};

/// Plays the moves from the task's start. All of its searches together keep to the task's time budget.
[[nodiscard]] Mark mark(const planner::Request& task, std::span<const ListedMove> moves);

/// The height of the smallest tower on the first peg from which all these moves could be made.
[[nodiscard]] std::size_t disks_needed(std::span<const ListedMove> moves);

}  // namespace hanoi::learning
