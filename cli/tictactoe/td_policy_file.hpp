#pragma once

#include <string>

#include "planner/learning/tictactoe/td_learner.hpp"

namespace hanoi::cli::tictactoe {

void save_td_policy(const std::string& path, const learning::tictactoe::TdLearner& learner);
[[nodiscard]] learning::ValueTable load_td_policy(const std::string& path);

}  // namespace hanoi::cli::tictactoe
