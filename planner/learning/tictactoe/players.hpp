#pragma once

#include <functional>

#include "planner/learning/random.hpp"
#include "planner/learning/tictactoe/grid.hpp"
#include "planner/learning/value_table.hpp"

namespace hanoi::learning::tictactoe {

/// Picks a free square in a game that is not over.
using Player = std::function<Square(Grid)>;

[[nodiscard]] Player random_player(Random random);
/// Perfect play. Among equally good moves it takes the quickest win, and then any.
[[nodiscard]] Player minimax_player(Random random);
[[nodiscard]] Player learned_player(ValueTable values);

/// Gives the final position.
[[nodiscard]] Grid play_game(const Player& x, const Player& o);

}  // namespace hanoi::learning::tictactoe
