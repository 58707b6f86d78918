#pragma once

#include <cstdint>
#include <vector>

#include "planner/learning/towers/environment.hpp"
#include "planner/learning/value_table.hpp"

namespace hanoi::learning::towers {

/// All that a run needs in order to go on exactly as if it had never stopped.
struct QPolicy {
    std::size_t disks = 3;
    std::size_t pegs = 3;
    double rate = 0.5;
    double decay = 0.7;
    std::uint64_t seed = 1;

    std::uint64_t episodes = 0;
    double exploration = 1;
    /// The moves still to make, this one included. Starting at 0 makes every untried move look best.
    ValueTable q;
};

struct Walk {
    std::vector<planner::Move> moves;
    bool reached_goal = false;
};

/// Tabular Q-learning. Every move costs 1, and nothing is discounted.
class QLearner {
public:
    explicit QLearner(QPolicy policy);

    /// Learns from one attempt, which ends at the goal or the limit. Gives the number of steps.
    std::uint64_t run_episode(std::uint64_t step_limit);

    /// Takes the move of least Q until the goal, the limit, or a layout seen before, where it would loop.
    [[nodiscard]] Walk greedy_walk(std::uint64_t step_limit) const;

    [[nodiscard]] const QPolicy& policy() const { return policy_; }
    [[nodiscard]] const Environment& environment() const { return environment_; }

private:
    /// For each action, its Q negated, so that higher is better.
    [[nodiscard]] std::vector<float> scores(State state) const;

    QPolicy policy_;
    Environment environment_;
};

}  // namespace hanoi::learning::towers
