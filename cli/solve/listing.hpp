#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "planner/solve.hpp"
#include "planner/three_pegs.hpp"

namespace hanoi::cli::solve {

/// The moves of a plan, whether they are held or made on demand.
class Listing {
public:
    Listing(const planner::Request& request, std::span<const planner::Move> moves)
        : start_{request.start}, held_{moves} {}
    /// The request must not have been for a count alone.
    Listing(const planner::Request& request, const planner::Plan& plan);

    void stream(const planner::MoveSink& sink) const;
    /// `number` is from 1 to the plan's length.
    [[nodiscard]] planner::Step step(std::uint64_t number) const;

private:
    planner::Layout start_;
    std::span<const planner::Move> held_;
    std::optional<planner::ThreePegPlan> on_demand_;
};

/// Makes the move that follows `step`.
void advance(planner::Step& step, planner::Move move);

}  // namespace hanoi::cli::solve
