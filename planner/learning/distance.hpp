#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "planner/solve.hpp"

namespace hanoi::learning {

/// The planner's word on how far a start is from its goal. It is for marking, and no learner sees it.
struct Distance {
    std::optional<std::uint64_t> moves;
    bool proved = false;  ///< With no `moves`: that there is no way at all.
    std::optional<planner::Move> first_move;
    std::string why_none;
};

[[nodiscard]] Distance measure(const planner::Request& request);

}  // namespace hanoi::learning
