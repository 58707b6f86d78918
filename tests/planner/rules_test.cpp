#include "planner/rules.hpp"

#include <doctest/doctest.h>

#include "tests/planner/cases.hpp"

namespace hanoi::planner {
namespace {

TEST_CASE("a layout knows where each disk is") {
    const Layout layout = parse_layout("CAA", {});
    CHECK(layout.disks() == 3);
    CHECK(layout.top(peg_at(0)) == disk_at(1));
    CHECK_FALSE(layout.top(peg_at(1)));
    CHECK(layout.stack(peg_at(0)) == std::vector{disk_at(2), disk_at(1)});
    CHECK(to_string(layout.cell_of(disk_at(1))) == "A2");
    CHECK_FALSE(layout.tower_peg());
    CHECK_THROWS_AS((void)layout.peg_of(disk_at(3)), std::out_of_range);

    const Layout tallest = Layout::tower(max_disks, peg_at(8));
    CHECK(tallest.tower_peg() == peg_at(8));
    CHECK(to_string(tallest.cell_of(disk_at(0))) == "I64");
    CHECK_THROWS_AS((void)Layout::tower(max_disks + 1, peg_at(0)), std::invalid_argument);
}

TEST_CASE("an illegal move is explained") {
    const Request board = constrained(request_for(4, "CAA", "A"), "CA", "B1");
    const auto why = [&](const char* move) {
        return why_illegal(board.puzzle, board.start, parse_move(move, max_pegs)).value_or("legal");
    };
    CHECK(why("AC") == "disk 2 cannot go on disk 1, which is smaller");
    CHECK(why("DA") == "peg D is empty");
    CHECK(why("AA") == "a move from A must go to another peg");
    CHECK(why("AE") == "there is no peg E");
    CHECK(why("CA") == "moves from C to A are forbidden on this board");
    CHECK(why("AB") == "disk 2 would land in cell B1, which is blocked");
    CHECK(why("AD") == "legal");
    CHECK(to_string(legal_moves(board.puzzle, board.start)) == "AD,CD");
}

TEST_CASE("a move carries the top disk, and an impossible one is refused") {
    const Layout layout = parse_layout("CAA", {});
    CHECK(to_string(after(layout, parse_move("AB", 3))) == "CBA");
    CHECK_THROWS_AS((void)after(layout, parse_move("AC", 3)), IllegalMove);
    CHECK_THROWS_AS((void)after(layout, parse_move("BC", 3)), IllegalMove);
}

TEST_CASE("a layout uses a blocked cell if its stack reaches it") {
    const Request board = constrained(request_for(3, "BAA", "BBA"), "-", "B2");
    CHECK_FALSE(blocked_cell_used(board.puzzle, board.start));
    CHECK(blocked_cell_used(board.puzzle, board.goal) == Cell{peg_at(1), 1});
}

TEST_CASE("a malformed puzzle is refused") {
    for (const Puzzle& puzzle : std::vector<Puzzle>{{2, 3},
                                                    {10, 3},
                                                    {3, 0},
                                                    {3, 65},
                                                    {3, 3, {{peg_at(0), peg_at(0)}}},
                                                    {3, 3, {{peg_at(0), peg_at(3)}}},
                                                    {3, 3, {}, {{peg_at(0), 3}}}}) {
        CHECK_THROWS_AS(check_puzzle(puzzle), std::invalid_argument);
    }
}

TEST_CASE("the board is drawn to scale, with its blocked cells") {
    const Request board = constrained(request_for(3, "CAA", "A"), "-", "B3");
    CHECK(draw(board.puzzle, board.start) == std::vector<std::string>{
                                                 "   |       x       |",
                                                 " ==2==     |       |",
                                                 "===3===    |      =1=",
                                                 "---A--- ---B--- ---C---",
                                             });
    CHECK(draw({3, 64}, Layout::tower(64, peg_at(2)))[63] == " |    |   =64=");
}

}  // namespace
}  // namespace hanoi::planner
