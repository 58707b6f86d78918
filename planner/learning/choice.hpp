#pragma once

#include <cstddef>
#include <span>

#include "planner/learning/random.hpp"

namespace hanoi::learning {

/// The index of the first highest score. There must be one.
[[nodiscard]] std::size_t greedy_choice(std::span<const float> scores);

/// With probability `epsilon` any index, otherwise any of those with the highest score.
[[nodiscard]] std::size_t epsilon_greedy_choice(std::span<const float> scores, double epsilon,
                                                Random& random);

}  // namespace hanoi::learning
