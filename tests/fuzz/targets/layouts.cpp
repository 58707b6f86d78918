#include "planner/notation.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace hanoi::fuzz {
namespace {

using planner::Layout;
using planner::Puzzle;

void check_layout(const Layout& layout, const Puzzle& puzzle) {
    std::size_t on_board = 0;
    for (std::size_t peg = 0; peg < puzzle.pegs; ++peg) {
        on_board += layout.height(planner::peg_at(peg));
    }
    require(on_board == puzzle.disks && layout.disks() == puzzle.disks,
            "each disk is on one peg of the board");
    require(parse_layout(to_string(layout), puzzle) == layout, "a layout reads back from its letters");
    require(parse_layout(to_lists(layout, puzzle.pegs), puzzle) == layout,
            "a layout reads back from its lists");
}

}  // namespace

void try_input(std::string_view input) {
    const Puzzle puzzle{.pegs = 4, .disks = 3};
    if (const auto goal = unless_refused([&] { return parse_goal(input, puzzle); })) {
        check_layout(*goal, puzzle);
    }
    if (const auto written = unless_refused([&] { return planner::parse_unsized_layout(input); })) {
        check_layout(written->layout,
                     {.pegs = written->pegs.value_or(planner::max_pegs), .disks = written->layout.disks()});
    }
    if (const auto move = unless_refused([&] { return planner::parse_move(input, puzzle.pegs); })) {
        require(index_of(move->from) < puzzle.pegs && index_of(move->to) < puzzle.pegs,
                "a move is on the board");
        require(planner::parse_move(to_string(*move), puzzle.pegs) == *move, "a move reads back");
    }
    if (const auto cell = unless_refused([&] { return parse_cell(input, puzzle); })) {
        require(index_of(cell->peg) < puzzle.pegs && cell->level < puzzle.disks, "a cell is on the board");
        require(parse_cell(to_string(*cell), puzzle) == *cell, "a cell reads back");
    }
}

}  // namespace hanoi::fuzz
