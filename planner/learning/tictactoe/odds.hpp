#pragma once

#include "planner/learning/tictactoe/players.hpp"

namespace hanoi::learning::tictactoe {

struct Odds {
    double win = 0;
    double draw = 0;
    double loss = 0;

    /// A random opponent plays every line sooner or later, so this holds against any opponent.
    [[nodiscard]] bool unbeatable() const { return loss == 0; }
};

/// The exact odds against a uniformly random opponent, over every line of play, for a player who always
/// answers a position in the same way.
[[nodiscard]] Odds odds_against_random(const Player& player, Side side, Grid from = {});

}  // namespace hanoi::learning::tictactoe
