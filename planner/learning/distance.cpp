#include "planner/learning/distance.hpp"

namespace hanoi::learning {

Distance measure(const planner::Request& request) {
    const planner::Outcome outcome = planner::solve(request);
    if (const auto* plan = std::get_if<planner::Plan>(&outcome)) {
        return {.moves = plan->length,
                .proved = plan->optimal,
                .first_move = plan->moves.empty() ? std::nullopt : std::optional{plan->moves.front()}};
    }
    if (const auto* none = std::get_if<planner::NoPlan>(&outcome)) {
        return {.proved = true, .why_none = none->message};
    }
    if (const auto* spent = std::get_if<planner::OutOfBudget>(&outcome)) {
        // On five pegs and more, a plan too long to list comes from Frame-Stewart, which is not proved.
        return {.moves = spent->length,
                .proved = spent->length && request.puzzle.pegs <= 4,
                .why_none = spent->message};
    }
    return {.why_none = "the search was cancelled"};
}

}  // namespace hanoi::learning
