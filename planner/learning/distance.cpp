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
        if (spent->limit != planner::Limit::moves || request.length_only) {
            return {.why_none = spent->message};
        }
        planner::Request count = request;
        count.length_only = true;
        return measure(count);
    }
    return {.why_none = "the search was cancelled"};
}

}  // namespace hanoi::learning
