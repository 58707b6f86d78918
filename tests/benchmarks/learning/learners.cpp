// Trains each learner on many seeds, beside a plainer baseline. Usage: bench_learners [SEEDS]

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "planner/learning/tictactoe/odds.hpp"
#include "planner/learning/tictactoe/td_learner.hpp"
#include "planner/learning/towers/q_learner.hpp"

namespace hanoi::learning {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_each(Clock::time_point began, unsigned runs) {
    return std::chrono::duration<double, std::milli>{Clock::now() - began}.count() / runs;
}

void sweep_towers(towers::QPolicy policy, unsigned episodes, std::uint64_t optimum, unsigned seeds) {
    constexpr std::uint64_t step_limit = 1'000'000;
    const auto began = Clock::now();
    unsigned optimal = 0;
    std::vector<unsigned> last_longer(seeds);
    for (unsigned seed = 0; seed < seeds; ++seed) {
        policy.seed = seed;
        towers::QLearner learner{policy};
        for (unsigned episode = 1; episode <= episodes; ++episode) {
            if (learner.run_episode(step_limit) != optimum) {
                last_longer[seed] = episode;
            }
        }
        const towers::Walk walk = learner.greedy_walk(step_limit);
        optimal += walk.reached_goal && walk.moves.size() == optimum ? 1 : 0;
    }
    const auto [earliest, latest] = std::ranges::minmax(last_longer);
    fmt::print("{} pegs, rate {}: {} of {} optimal; last longer episode {} to {}; {:.1f} ms a run\n",
               policy.pegs, policy.rate, optimal, seeds, earliest, latest, milliseconds_each(began, seeds));
}

void sweep_tictactoe(std::string_view name, tictactoe::TdSettings settings, unsigned seeds) {
    const auto began = Clock::now();
    unsigned unbeatable = 0;
    double least_as_x = 1;
    double least_as_o = 1;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        settings.seed = seed;
        tictactoe::TdLearner learner{settings};
        while (learner.games() < 50'000) {
            learner.play_one_game();
        }
        const tictactoe::Player player = tictactoe::learned_player(learner.values());
        const tictactoe::Odds x = odds_against_random(player, tictactoe::Side::x);
        const tictactoe::Odds o = odds_against_random(player, tictactoe::Side::o);
        unbeatable += x.unbeatable() && o.unbeatable() ? 1 : 0;
        least_as_x = std::min(least_as_x, x.win);
        least_as_o = std::min(least_as_o, o.win);
    }
    fmt::print("{}: {} of {} unbeatable; wins at least {:.2f}% as X and {:.2f}% as O; {:.1f} ms a run\n",
               name, unbeatable, seeds, 100 * least_as_x, 100 * least_as_o, milliseconds_each(began, seeds));
}

void sweep_all(unsigned seeds) {
    for (const double rate : {0.5, 0.25}) {
        sweep_towers({.disks = 5, .pegs = 3, .rate = rate}, 200, 31, seeds);
        sweep_towers({.disks = 5, .pegs = 4, .rate = rate}, 1000, 13, seeds);
    }
    sweep_tictactoe("tic-tac-toe, defaults", {}, seeds);
    sweep_tictactoe("tic-tac-toe, constant step and light loss",
                    {.alpha = 0.1, .alpha_halves_after = 0, .epsilon = 0.1, .rewards = {.loss = -1}}, seeds);
}

}  // namespace
}  // namespace hanoi::learning

int main(int argc, char** argv) {
    hanoi::learning::sweep_all(argc > 1 ? static_cast<unsigned>(std::max(1, std::atoi(argv[1]))) : 100);
}
