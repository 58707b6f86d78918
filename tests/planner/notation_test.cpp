#include "planner/notation.hpp"

#include <doctest/doctest.h>

#include "tests/planner/cases.hpp"

namespace hanoi::planner {
namespace {

std::string layout_read_from(std::string_view text) {
    return to_string(parse_layout(text, {}));
}

TEST_CASE("every spelling of a move is read") {
    for (const char* text : {"AC", "A C", "ac", "A->C", "a -> c", "A-C", "A to C", "A TO C", "1 3", "13",
                             "[1, 3]", "(A,C)", "A\u2192C", " AC\r\n"}) {
        CAPTURE(text);
        CHECK(to_string(parse_move(text, 3)) == "AC");
    }
    for (const char* text :
         {"", "A", "ACB", "AD", "0 2", "1 30", "[1, 3", "[1, 3)", "A--C", "A<-C", "A to"}) {
        CAPTURE(text);
        CHECK_THROWS_AS((void)parse_move(text, 3), BadNotation);
    }
}

TEST_CASE("pegs and cells are read, and must be on the board") {
    CHECK(parse_peg("b", 3) == peg_at(1));
    CHECK(parse_peg("4", 4) == peg_at(3));
    CHECK_THROWS_WITH((void)parse_peg("D", 3), "there is no peg D; the pegs are A to C (or 1 to 3)");
    CHECK(parse_cell("b3", {}) == Cell{peg_at(1), 2});
    CHECK(to_string(parse_cell("C12", {3, 12})) == "C12");
    for (const char* text : {"", "B", "B0", "B4", "D1", "B-1", "B1x", "B18446744073709551617"}) {
        CAPTURE(text);
        CHECK_THROWS_AS((void)parse_cell(text, {}), BadNotation);
    }
}

TEST_CASE("a layout is read in both forms") {
    for (const char* text :
         {"CAA", "caa", "311", " CAA\n", "[[2, 3], [], [1]]", "[[2,3],[],[1]]", "[ [2 3] [] [1] ]"}) {
        CHECK(layout_read_from(text) == "CAA");
    }
    std::mt19937 random{1};
    for (std::size_t disks = 1; disks <= max_disks; ++disks) {
        const Puzzle puzzle{min_pegs + disks % 7, disks};
        const Layout layout = random_layout(puzzle, random);
        CHECK(parse_layout(to_string(layout), puzzle) == layout);
        CHECK(parse_layout(to_lists(layout, puzzle.pegs), puzzle) == layout);
    }
}

TEST_CASE("lists written bottom first are refused, with the letters to type") {
    CHECK_THROWS_WITH_AS(layout_read_from("[[3, 2], [], [1]]"),
                         "disk 3 is above the smaller disk 2 on peg A; lists go top disk first. If you wrote "
                         "them bottom first, type CAA",
                         IllegalLayout);
    CHECK_THROWS_WITH(layout_read_from("[[2, 3, 1], [], []]"),
                      "disk 3 is above the smaller disk 1 on peg A; lists go top disk first");
}

TEST_CASE("an impossible layout and nonsense are different errors") {
    for (const std::string& text : std::vector<std::string>{
             "AA", "AAAA", "AAD", std::string(65, 'A'), "[]", "[[], [], []]", "[[1, 2, 3], []]",
             "[[1, 2, 3], [], [], []]", "[[1, 2], [2], []]", "[[0, 1], [2], []]", "[[1, 2], [4], []]",
             "[[1, 2], [18446744073709551619], []]"}) {
        CAPTURE(text);
        CHECK_THROWS_AS(layout_read_from(text), IllegalLayout);
    }
    for (const std::string& text :
         std::vector<std::string>{"", "hello", "A?A", "[[1, 2, 3], [], []", "[1, 2, 3]",
                                  "[[1, 2, 3], [], []]x", "[[-1], [], []]", std::string(100'000, '[')}) {
        CHECK_THROWS_AS(layout_read_from(text), BadNotation);
    }
}

TEST_CASE("a goal is a layout or a peg, by default the last") {
    CHECK(to_string(parse_goal("", {4, 2})) == "DD");
    CHECK(to_string(parse_goal("b", {})) == "BBB");
    CHECK(to_string(parse_goal("2", {})) == "BBB");
    CHECK(to_string(parse_goal("ABC", {})) == "ABC");
    CHECK_THROWS_AS((void)parse_goal("D", {}), BadNotation);
}

TEST_CASE("modes and methods are read by the names that they print") {
    CHECK(parse_no_undo("STRICT") == NoUndo::strict);
    CHECK(parse_no_undo(to_string(NoUndo::immediate)) == NoUndo::immediate);
    CHECK_THROWS_AS((void)parse_no_undo("strictly"), BadNotation);
    for (const Method method : {Method::automatic, Method::bfs, Method::closed_form, Method::frame_stewart,
                                Method::bidirectional}) {
        CHECK(parse_method(to_string(method)) == method);
    }
    CHECK_THROWS_AS((void)parse_method("fastest"), BadNotation);
}

TEST_CASE("echoed input is short and printable") {
    CHECK(quote("a\nb\x1b\xff") ==
          "'a?b?"
          "?'");
    CHECK(quote(std::string(1000, 'x')) == "'" + std::string(70, 'x') + "...'");
}

}  // namespace
}  // namespace hanoi::planner
