#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/learning/tictactoe/players.hpp"

namespace hanoi::learning::tictactoe {

struct Standing {
    std::uint64_t wins = 0;
    std::uint64_t losses = 0;
    std::uint64_t draws = 0;
    double elo = 1200;
};

/// Counts one game for both players, and moves their ratings by at most `k_factor`.
void record_game(Standing& x, Standing& o, std::optional<Side> winner, double k_factor);

class Tournament {
public:
    Tournament(std::vector<Player> players, double k_factor);

    /// Each player meets each other one twice, as X and as O.
    void play_round();

    /// In the players' order.
    [[nodiscard]] const std::vector<Standing>& standings() const { return standings_; }

private:
    std::vector<Player> players_;
    std::vector<Standing> standings_;
    double k_factor_;
};

}  // namespace hanoi::learning::tictactoe
