#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "planner/learning/random.hpp"
#include "planner/learning/tictactoe/grid.hpp"
#include "planner/learning/value_table.hpp"

namespace hanoi::learning::tictactoe {

struct Rewards {
    double win = 1;
    double draw = 0;
    /// So heavy that no chance of a win pays for a risk of losing, even to a random opponent.
    double loss = -1000;
};

struct TdSettings {
    double alpha = 1;
    /// The visits to a state after which its step is half of alpha. 0 keeps the step constant.
    unsigned alpha_halves_after = 4;
    double gamma = 0.99;
    double epsilon = 0.4;
    Rewards rewards;
    std::uint64_t seed = 1;
};

/// TD(0) on the values of after-states: the positions that the learner's own moves leave. It takes X and O
/// by turns against a random opponent, and is told nothing but the reward at the end of each game.
class TdLearner {
public:
    explicit TdLearner(const TdSettings& settings);

    void play_one_game();

    [[nodiscard]] const TdSettings& settings() const { return settings_; }
    [[nodiscard]] std::uint64_t games() const { return games_; }
    [[nodiscard]] const ValueTable& values() const { return values_; }

private:
    Grid after_random_move(Grid grid);
    void update(Grid state, double reward, double next_value);
    [[nodiscard]] double reward_for(Side side, Grid end) const;

    TdSettings settings_;
    Random random_;
    ValueTable values_;
    std::unordered_map<ValueTable::Key, std::uint32_t> visits_;
    std::uint64_t games_ = 0;
};

/// The value of moving to each of the free squares, in their order.
[[nodiscard]] std::vector<float> move_values(const ValueTable& values, Grid grid);

/// The learned policy: the first square of the highest value. The game must not be over.
[[nodiscard]] Square greedy_square(const ValueTable& values, Grid grid);

}  // namespace hanoi::learning::tictactoe
