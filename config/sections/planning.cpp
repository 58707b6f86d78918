#include "config/sections/planning.hpp"

#include <sstream>

#include <fmt/format.h>

#include "config/yaml/keys.hpp"
#include "planner/notation.hpp"

namespace hanoi::config {
namespace {

/// Takes `AC,CA`, as on the command line, as well as `[AC, CA]`.
template <typename Item, typename Parse>
yaml::Reader notation_list(std::vector<Item>& target, Parse parse, std::string remedy) {
    return [&target, parse, remedy](const yaml::Value& value) {
        for (const yaml::Value& item : value.items()) {
            std::istringstream parts{item.text()};
            for (std::string part; std::getline(parts, part, ',');) {
                try {
                    target.push_back(parse(part));
                } catch (const planner::BadNotation&) {
                    item.refuse_value(remedy);
                }
            }
        }
    };
}

planner::Move parse_forbidden(std::string_view text, std::size_t pegs) {
    const planner::Move move = planner::parse_move(text, pegs);
    if (move.from == move.to) {
        throw planner::BadNotation{"a move needs two pegs"};
    }
    return move;
}

std::size_t cells_in_use(const planner::Puzzle& puzzle) {
    std::size_t cells = 0;
    for (std::size_t peg = 0; peg < puzzle.pegs; ++peg) {
        cells += puzzle.capacity(planner::peg_at(peg));
    }
    return cells;
}

}  // namespace

void read_planning(const yaml::Value& section, planner::Puzzle& puzzle, planner::NoUndo& no_undo) {
    const char last_peg = planner::letter_of(puzzle.last_peg());
    const auto move = [&](std::string_view text) { return parse_forbidden(text, puzzle.pegs); };
    const auto cell = [&](std::string_view text) { return planner::parse_cell(text, puzzle); };
    read_keys(
        section,
        {
            {"no_undo", yaml::choice(no_undo, {"immediate", "strict"})},
            {"forbid", notation_list(puzzle.forbidden, move,
                                     fmt::format("list moves between two of the pegs A to {}, as in [AC, CA]",
                                                 last_peg))},
            {"block", notation_list(puzzle.blocked, cell,
                                    fmt::format("list cells from A1 to {}{}, as in [B{}]", last_peg,
                                                puzzle.disks, puzzle.disks))},
        });
    if (cells_in_use(puzzle) < puzzle.disks) {
        section["block"].refuse(
            "leaves too few cells for the disks, as none rests above a blocked cell; block fewer");
    }
}

}  // namespace hanoi::config
