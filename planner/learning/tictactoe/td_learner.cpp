#include "planner/learning/tictactoe/td_learner.hpp"

#include <optional>

#include "planner/learning/choice.hpp"

namespace hanoi::learning::tictactoe {

// Every state starts as good as a win. The learner therefore tries each move that it has not seen fail,
// and a loss counts against an earlier move only once every way on from there has been seen to lose.
TdLearner::TdLearner(const TdSettings& settings)
    : settings_{settings}, random_{settings.seed}, values_{static_cast<float>(settings.rewards.win)} {}

void TdLearner::play_one_game() {
    const Side side = games_++ % 2 == 0 ? Side::x : Side::o;
    Grid grid = side == Side::x ? Grid{} : after_random_move({});
    std::optional<Grid> state;
    while (!grid.over()) {
        const std::vector<float> choices = move_values(values_, grid);
        if (state) {
            // The next state is the greedy one even if we go on to explore, so that the values are those
            // of the policy that will be played.
            update(*state, 0, choices[greedy_choice(choices)]);
        }
        state = grid.after(grid.free_squares()[epsilon_greedy_choice(choices, settings_.epsilon, random_)]);
        grid = state->over() ? *state : after_random_move(*state);
    }
    update(*state, reward_for(side, grid), 0);
}

Grid TdLearner::after_random_move(Grid grid) {
    const std::vector<Square> squares = grid.free_squares();
    return grid.after(squares[random_.below(squares.size())]);
}

void TdLearner::update(Grid state, double reward, double next_value) {
    const ValueTable::Key key = state.key();
    const double half = settings_.alpha_halves_after;
    const double step = half == 0 ? settings_.alpha : settings_.alpha * half / (half + visits_[key]++);
    values_.learn(key, reward + settings_.gamma * next_value, step);
}

double TdLearner::reward_for(Side side, Grid end) const {
    if (const auto winner = end.winner()) {
        return winner == side ? settings_.rewards.win : settings_.rewards.loss;
    }
    return settings_.rewards.draw;
}

std::vector<float> move_values(const ValueTable& values, Grid grid) {
    std::vector<float> result;
    result.reserve(square_count);
    for (const Square square : grid.free_squares()) {
        result.push_back(values[grid.after(square).key()]);
    }
    return result;
}

Square greedy_square(const ValueTable& values, Grid grid) {
    return grid.free_squares()[greedy_choice(move_values(values, grid))];
}

}  // namespace hanoi::learning::tictactoe
