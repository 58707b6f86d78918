#include "planner/learning/towers/environment.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "planner/rules.hpp"

namespace hanoi::learning::towers {
namespace {

std::size_t layout_count(const planner::Puzzle& puzzle) {
    planner::check_puzzle(puzzle);
    std::size_t layouts = 1;
    for (std::size_t disks = 0; disks < puzzle.disks; ++disks) {
        layouts *= puzzle.pegs;
        if (layouts > max_layouts) {
            throw std::invalid_argument{
                fmt::format("{} disks have too many layouts to learn by table; on {} pegs, use at most {}",
                            puzzle.disks, puzzle.pegs, disks)};
        }
    }
    return layouts;
}

}  // namespace

Environment::Environment(std::size_t disks, std::size_t pegs)
    : puzzle_{.pegs = pegs, .disks = disks}, actions_(layout_count(puzzle_)) {}

const std::vector<Action>& Environment::actions(State state) const {
    std::vector<Action>& actions = actions_[state];
    if (actions.empty()) {
        const planner::Layout layout = layout_of(state);
        for (const planner::Move move : planner::legal_moves(puzzle_, layout)) {
            actions.push_back({move, key_of(layout, move), state_of(planner::after(layout, move))});
        }
    }
    return actions;
}

State Environment::state_of(const planner::Layout& layout) const {
    std::size_t state = 0;
    for (std::size_t disk = puzzle_.disks; disk-- > 0;) {
        state = state * puzzle_.pegs + index_of(layout.peg_of(planner::disk_at(disk)));
    }
    return static_cast<State>(state);
}

planner::Layout Environment::layout_of(State state) const {
    planner::Layout layout;
    std::size_t digits = state;
    for (std::size_t disk = 0; disk < puzzle_.disks; ++disk, digits /= puzzle_.pegs) {
        layout.place(planner::disk_at(disk), planner::peg_at(digits % puzzle_.pegs));
    }
    return layout;
}

ValueTable::Key Environment::key_of(const planner::Layout& layout, planner::Move move) const {
    const std::size_t pegs = puzzle_.pegs;
    return static_cast<ValueTable::Key>((state_of(layout) * pegs + index_of(move.from)) * pegs +
                                        index_of(move.to));
}

std::pair<planner::Layout, planner::Move> Environment::pair_of(ValueTable::Key key) const {
    const std::size_t pegs = puzzle_.pegs;
    return {layout_of(static_cast<State>(key / pegs / pegs)),
            {planner::peg_at(key / pegs % pegs), planner::peg_at(key % pegs)}};
}

}  // namespace hanoi::learning::towers
