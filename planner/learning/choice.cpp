#include "planner/learning/choice.hpp"

#include <algorithm>

namespace hanoi::learning {

std::size_t greedy_choice(std::span<const float> scores) {
    return static_cast<std::size_t>(std::max_element(scores.begin(), scores.end()) - scores.begin());
}

std::size_t epsilon_greedy_choice(std::span<const float> scores, double epsilon, Random& random) {
    if (random.chance(epsilon)) {
        return random.below(scores.size());
    }
    std::size_t chosen = 0;
    std::size_t ties = 1;
    for (std::size_t index = 1; index < scores.size(); ++index) {
        if (scores[index] > scores[chosen]) {
            chosen = index;
            ties = 1;
        } else if (scores[index] == scores[chosen] && random.below(++ties) == 0) {
            chosen = index;
        }
    }
    return chosen;
}

}  // namespace hanoi::learning
