#include "calibration/paths/tour.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <set>
#include <unordered_map>

#include "planner/rules.hpp"

namespace hanoi::calibration {
namespace {

using planner::Layout;
using planner::Move;

/// The fewest moves that end with one that is wanted, if any is.
template <typename Wanted>
std::optional<std::vector<Move>> way_to_nearest(const planner::Puzzle& puzzle, const Layout& start,
                                                Wanted wanted) {
    std::unordered_map<Layout, Move> reached_by{{start, {}}};
    for (std::deque<Layout> open{start}; !open.empty(); open.pop_front()) {
        for (const Move move : legal_moves(puzzle, open.front())) {
            if (wanted(open.front(), move)) {
                std::vector<Move> way{move};
                for (Layout at = open.front(); at != start; at = after(at, way.back().reversed())) {
                    way.push_back(reached_by.at(at));
                }
                std::ranges::reverse(way);
                return way;
            }
            if (const Layout next = after(open.front(), move); reached_by.emplace(next, move).second) {
                open.push_back(next);
            }
        }
    }
    return std::nullopt;
}

Cell source_of(const Layout& layout, Move move) {
    return {move.from, layout.height(move.from) - 1};
}

Cell destination_of(const Layout& layout, Move move) {
    return {move.to, layout.height(move.to)};
}

}  // namespace

std::vector<Move> tour_of_cells(const planner::Puzzle& puzzle, const Layout& start) {
    constexpr double most_layouts = 4096;
    if (std::pow(static_cast<double>(puzzle.pegs), static_cast<double>(puzzle.disks)) > most_layouts) {
        throw Unworkable{
            "to use every cell, the whole tower must visit every peg, which takes too long on a board this "
            "large; "
            "save, and try some moves"};
    }

    std::vector<Move> tour;
    std::set<Cell> used;
    Layout layout = start;
    const auto play = [&](const std::vector<Move>& moves) {
        for (const Move move : moves) {
            used.insert({source_of(layout, move), destination_of(layout, move)});
            layout = after(layout, move);
            tour.push_back(move);
        }
    };
    const auto uses_a_new_cell = [&](const Layout& before, Move move) {
        return !used.contains(source_of(before, move)) || !used.contains(destination_of(before, move));
    };
    while (const auto way = way_to_nearest(puzzle, layout, uses_a_new_cell)) {
        play(*way);
    }

    if (layout != start) {
        const auto way_back = way_to_nearest(
            puzzle, layout, [&](const Layout& before, Move move) { return after(before, move) == start; });
        if (!way_back) {
            throw Unworkable{
                "the forbidden moves leave no way to put the disks back; save, and try some moves"};
        }
        play(*way_back);
    }
    return tour;
}

}  // namespace hanoi::calibration
