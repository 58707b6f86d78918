#include "planner/learning/tictactoe/players.hpp"

#include <utility>

#include "planner/learning/choice.hpp"
#include "planner/learning/tictactoe/td_learner.hpp"

namespace hanoi::learning::tictactoe {
namespace {

/// The position's worth under perfect play to the side that has just moved: more for an earlier win.
float solve_position(Grid grid, ValueTable& solved) {
    if (solved.contains(grid.key())) {
        return solved[grid.key()];
    }
    float worth = 0;
    if (grid.winner()) {
        worth = static_cast<float>(1 + grid.free_squares().size());
    } else if (!grid.over()) {
        std::vector<float> replies;
        for (const Square square : grid.free_squares()) {
            replies.push_back(solve_position(grid.after(square), solved));
        }
        worth = -replies[greedy_choice(replies)];
    }
    solved.set(grid.key(), worth);
    return worth;
}

}  // namespace

Player random_player(Random random) {
    return [random](Grid grid) mutable {
        const std::vector<Square> squares = grid.free_squares();
        return squares[random.below(squares.size())];
    };
}

Player minimax_player(Random random) {
    ValueTable solved;
    solve_position({}, solved);
    return [random, solved = std::move(solved)](Grid grid) mutable {
        return grid.free_squares()[epsilon_greedy_choice(move_values(solved, grid), 0, random)];
    };
}

Player learned_player(ValueTable values) {
    return [values = std::move(values)](Grid grid) { return greedy_square(values, grid); };
}

Grid play_game(const Player& x, const Player& o) {
    Grid grid;
    while (!grid.over()) {
        grid = grid.after((grid.to_move() == Side::x ? x : o)(grid));
    }
    return grid;
}

}  // namespace hanoi::learning::tictactoe
