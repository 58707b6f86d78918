#pragma once

#include <cstdio>
#include <string>

#include "planner/learning/tictactoe/players.hpp"

namespace hanoi::cli::tictactoe {

/// Three rows, with each free square's number in its place.
[[nodiscard]] std::string grid_picture(learning::tictactoe::Grid grid);

/// Asks on `screen` and reads standard input until it gets a free square. Throws std::runtime_error if the
/// person leaves.
[[nodiscard]] learning::tictactoe::Player human_player(std::FILE* screen);

}  // namespace hanoi::cli::tictactoe
