#include "planner/learning/tictactoe/odds.hpp"

namespace hanoi::learning::tictactoe {

Odds odds_against_random(const Player& player, Side side, Grid from) {
    if (const auto winner = from.winner()) {
        return winner == side ? Odds{.win = 1} : Odds{.loss = 1};
    }
    if (from.over()) {
        return {.draw = 1};
    }
    if (from.to_move() == side) {
        return odds_against_random(player, side, from.after(player(from)));
    }
    const std::vector<Square> replies = from.free_squares();
    const auto count = static_cast<double>(replies.size());
    Odds mean;
    for (const Square reply : replies) {
        const Odds odds = odds_against_random(player, side, from.after(reply));
        mean.win += odds.win / count;
        mean.draw += odds.draw / count;
        mean.loss += odds.loss / count;
    }
    return mean;
}

}  // namespace hanoi::learning::tictactoe
