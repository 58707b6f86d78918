#include "planner/learning/tictactoe/tournament.hpp"

#include <cmath>
#include <utility>

namespace hanoi::learning::tictactoe {

void record_game(Standing& x, Standing& o, std::optional<Side> winner, double k_factor) {
    double x_score = 0.5;
    if (winner) {
        const bool x_won = winner == Side::x;
        ++(x_won ? x : o).wins;
        ++(x_won ? o : x).losses;
        x_score = x_won ? 1 : 0;
    } else {
        ++x.draws;
        ++o.draws;
    }
    const double expected = 1 / (1 + std::pow(10, (o.elo - x.elo) / 400));
    const double gain = k_factor * (x_score - expected);
    x.elo += gain;
    o.elo -= gain;
}

Tournament::Tournament(std::vector<Player> players, double k_factor)
    : players_{std::move(players)}, standings_(players_.size()), k_factor_{k_factor} {}

void Tournament::play_round() {
    for (std::size_t x = 0; x < players_.size(); ++x) {
        for (std::size_t o = 0; o < players_.size(); ++o) {
            if (x != o) {
                const Grid end = play_game(players_[x], players_[o]);
                record_game(standings_[x], standings_[o], end.winner(), k_factor_);
            }
        }
    }
}

}  // namespace hanoi::learning::tictactoe
