#include "cli/solve/listing.hpp"

namespace hanoi::cli::solve {

Listing::Listing(const planner::Request& request, const planner::Plan& plan) : Listing{request, plan.moves} {
    if (plan.moves.size() < plan.length) {
        on_demand_.emplace(request.puzzle, request.start, request.goal);
    }
}

void Listing::stream(const planner::MoveSink& sink) const {
    if (on_demand_) {
        on_demand_->stream(sink);
    } else {
        sink(held_);
    }
}

planner::Step Listing::step(std::uint64_t number) const {
    if (on_demand_) {
        return on_demand_->step(number);
    }
    planner::Step step{.after = start_};
    for (const planner::Move move : held_.first(static_cast<std::size_t>(number))) {
        advance(step, move);
    }
    return step;
}

void advance(planner::Step& step, planner::Move move) {
    step.disk = *step.after.top(move.from);
    step.move = move;
    step.after.place(step.disk, move.to);
}

}  // namespace hanoi::cli::solve
