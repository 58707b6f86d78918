#include "planner/learning/towers/q_learner.hpp"

#include <unordered_set>
#include <utility>

#include "planner/learning/choice.hpp"

namespace hanoi::learning::towers {

QLearner::QLearner(QPolicy policy) : policy_{std::move(policy)}, environment_{policy_.disks, policy_.pegs} {}

std::uint64_t QLearner::run_episode(std::uint64_t step_limit) {
    constexpr double move_cost = 1;
    Random random{policy_.seed, policy_.episodes++};
    policy_.exploration *= policy_.decay;

    State state = Environment::start();
    std::vector<float> choices = scores(state);
    std::uint64_t steps = 0;
    for (; state != environment_.goal() && steps < step_limit; ++steps) {
        const Action& action =
            environment_.actions(state)[epsilon_greedy_choice(choices, policy_.exploration, random)];
        state = action.next;
        choices = scores(state);
        const double still_to_go = state == environment_.goal() ? 0 : -choices[greedy_choice(choices)];
        policy_.q.learn(action.key, move_cost + still_to_go, policy_.rate);
    }
    return steps;
}

Walk QLearner::greedy_walk(std::uint64_t step_limit) const {
    Walk walk;
    std::unordered_set<State> seen;
    State state = Environment::start();
    while (state != environment_.goal() && walk.moves.size() < step_limit && seen.insert(state).second) {
        const Action& action = environment_.actions(state)[greedy_choice(scores(state))];
        walk.moves.push_back(action.move);
        state = action.next;
    }
    walk.reached_goal = state == environment_.goal();
    return walk;
}

std::vector<float> QLearner::scores(State state) const {
    const std::vector<Action>& actions = environment_.actions(state);
    std::vector<float> result(actions.size());
    for (std::size_t index = 0; index < actions.size(); ++index) {
        result[index] = -policy_.q[actions[index].key];
    }
    return result;
}

}  // namespace hanoi::learning::towers
