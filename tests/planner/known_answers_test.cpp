#include <array>
#include <functional>
#include <utility>

#include <doctest/doctest.h>

#include "tests/planner/outcomes.hpp"

namespace hanoi::planner {
namespace {

std::vector<Layout> three_peg_layouts(std::size_t disks) {
    std::vector<Layout> layouts(1);
    for (std::size_t disk = 0; disk < disks; ++disk) {
        for (Layout layout : std::exchange(layouts, {})) {
            for (std::size_t peg = 0; peg < 3; ++peg) {
                layout.place(disk_at(disk), peg_at(peg));
                layouts.push_back(layout);
            }
        }
    }
    return layouts;
}

/// Sums a figure over all ordered pairs of three-peg layouts. Renaming the pegs changes no figure, so one
/// start stands for its three or six namesakes: the one in which, from the largest disk down, A and then B
/// come first.
std::uint64_t sum_over_pairs(std::size_t disks, const std::function<std::uint64_t(const Request&)>& figure) {
    const auto layouts = three_peg_layouts(disks);
    std::uint64_t sum = 0;
    for (const Layout& start : layouts) {
        if (start.on(peg_at(0)) < start.on(peg_at(1)) || start.on(peg_at(1)) < start.on(peg_at(2))) {
            continue;
        }
        for (const Layout& goal : layouts) {
            sum += (start.tower_peg() ? 3 : 6) * figure({{3, disks}, start, goal});
        }
    }
    return sum;
}

TEST_CASE("every known case that is quick comes out right") {
    const auto cases = known_cases();
    REQUIRE(cases.size() == 29);
    for (const KnownCase& known : cases) {
        const Request& request = known.request;
        CAPTURE(to_string(request.start));
        if (method_for(request) == Method::bidirectional && request.puzzle.disks > 12) {
            continue;  // the benchmark checks these
        }
        CHECK(length_of(request) == known.length);
        if (known.length && *known.length <= request.budget.moves) {
            const auto plan = outcome_of<Plan>(request);
            CHECK(plan.moves.size() == known.length);
            CHECK(solves(request, plan.moves));
        }
    }
}

TEST_CASE("the lengths of all three-peg pairs add up to twice OEIS A290004") {
    constexpr std::array<std::uint64_t, 5> sums{6, 144, 2838, 53160, 975678};
    for (const Method method : {Method::bfs, Method::closed_form}) {
        for (std::size_t disks = 1; disks <= sums.size(); ++disks) {
            CAPTURE(to_string(method));
            CHECK(sum_over_pairs(disks, [&](const Request& pair) { return *length_of(by(method, pair)); }) ==
                  sums[disks - 1]);
        }
    }
}

TEST_CASE("48 three-disk pairs have two shortest plans") {
    for (const Method method : {Method::bfs, Method::closed_form}) {
        CHECK(sum_over_pairs(3, [&](Request pair) {
                  pair.all_up_to = 5;
                  return outcome_of<Plan>(by(method, pair)).all.listed.size() - 1;
              }) == 48);
    }
}

TEST_CASE("under strict, three disks reach every tower in the fewest moves, and 48 pairs have no plan") {
    CHECK(sum_over_pairs(3, [](const Request& pair) {
              return pair.goal.tower_peg() && length_of(strictly(pair)) == length_of(pair);
          }) == 81);
    CHECK(sum_over_pairs(3, [](const Request& pair) { return !length_of(strictly(pair)); }) == 48);
}

TEST_CASE("under strict, 432 four-disk pairs get longer") {
    CHECK(sum_over_pairs(
              4, [](const Request& pair) { return length_of(strictly(pair)) > length_of(pair); }) == 432);
}

TEST_CASE("no plan under strict names the rule and the length without it") {
    const auto proof = outcome_of<NoPlan>(strictly(towers(3, 4)));
    CHECK(proof.length_without_strict == 15);
    CHECK(proof.message.find("strict") != std::string::npos);
    CHECK(proof.message.ends_with("15 moves"));
}

TEST_CASE("a plan longer than the disks have cells for is ruled out under strict with no search") {
    const auto proof = outcome_of<NoPlan>(strictly(towers(3, 40)));
    CHECK(proof.length_without_strict == (std::uint64_t{1} << 40U) - 1);
    CHECK(proof.statistics.expanded == 0);
}

TEST_CASE("no plan names the limits that stand in the way") {
    const Request cut_off = constrained(towers(3, 3), "AB", "B2");
    CHECK(outcome_of<NoPlan>(cut_off).message ==
          "no plan leads from AAA to CCC with AB forbidden and B2 blocked");
    CHECK_FALSE(outcome_of<NoPlan>(strictly(cut_off)).length_without_strict);
    CHECK(outcome_of<NoPlan>(constrained(towers(3, 3), "-", "C3")).message ==
          "no plan exists: the goal CCC has a disk in cell C3, which is blocked");
}

TEST_CASE("each constraint is credited with the values that it removed") {
    // One node: two disks with four cells each. Disk 2 is covered, and disk 1 lands on level 1 of B or C.
    const auto statistics = outcome_of<Plan>(request_for(3, "AA", "BA")).statistics;
    CHECK(statistics.expanded == 1);
    REQUIRE(statistics.removed.size() == 6);
    CHECK(statistics.removed[0].constraint == "only a top disk moves");
    CHECK(statistics.removed[0].values == 4);
    CHECK(statistics.removed[1].values == 0);
    CHECK(statistics.removed[2].constraint == "lands on the lowest free level");
    CHECK(statistics.removed[2].values == 2);

    for (const Removals& removals : outcome_of<Plan>(request_for(3, "CCCA", "BBBA")).statistics.removed) {
        CAPTURE(removals.constraint);
        CHECK(removals.values > 0);
    }
}

TEST_CASE("large disks that are in place cost a search nothing") {
    const std::string settled(58, 'B');
    CHECK(length_of(by(Method::bfs, request_for(9, "ABA" + settled + "IHG", "CCD" + settled + "IHG"))) == 3);
    CHECK(length_of(by(Method::bidirectional, request_for(4, "CCABBA" + settled, "AAADDB" + settled))) == 11);
    CHECK(length_of(by(Method::frame_stewart, request_for(4, "AAAAA" + settled, "DDDDD" + settled))) == 13);
}

TEST_CASE("a Frame-Stewart plan is called optimal only where that is proved") {
    CHECK(outcome_of<Plan>(towers(4, 20)).optimal);
    CHECK(outcome_of<Plan>(towers(6, 5)).optimal);
    CHECK(outcome_of<Plan>(by(Method::bfs, towers(5, 5))).optimal);
    for (std::size_t pegs = 5; pegs <= max_pegs; ++pegs) {
        const auto plan = outcome_of<Plan>(towers(pegs, 64));
        CHECK_FALSE(plan.optimal);
        CHECK(plan.moves.size() == plan.length);
        CHECK(solves(towers(pegs, 64), plan.moves));
    }
    CHECK(length_of(by(Method::frame_stewart, towers(3, 64))) == ~std::uint64_t{0});
}

TEST_CASE("the method is chosen to suit the request") {
    const Request mixed = request_for(4, "ABCDABCD", "D");
    Request timed = mixed;
    timed.tie_break = [](const Layout&, std::optional<Move>, Move) { return 1.0; };
    CHECK(method_for(towers(3, 3)) == Method::bfs);
    CHECK(method_for(constrained(towers(3, 20), "AC")) == Method::closed_form);
    CHECK(method_for(constrained(towers(3, 20), "-", "B20")) == Method::bfs);
    CHECK(method_for(towers(4, 20)) == Method::frame_stewart);
    CHECK(method_for(mixed) == Method::bidirectional);
    CHECK(method_for(timed) == Method::bfs);
    CHECK(method_for(strictly(mixed)) == Method::bfs);
    CHECK(method_for(constrained(mixed, "AB")) == Method::bfs);
    CHECK(method_for(request_for(5, "ABCDEA", "E")) == Method::bfs);
}

TEST_CASE("a forced method that cannot take the request says what it needs") {
    CHECK_THROWS_WITH_AS((void)solve(by(Method::closed_form, towers(4, 3))),
                         "the closed-form method needs three pegs; use the method auto or bfs",
                         std::invalid_argument);
    for (const Request& request :
         {by(Method::closed_form, strictly(towers(3, 3))), by(Method::bidirectional, towers(3, 3)),
          by(Method::bidirectional, towers(4, 33)), by(Method::frame_stewart, request_for(4, "ABC", "D")),
          by(Method::frame_stewart, constrained(towers(4, 3), "AD"))}) {
        CHECK_THROWS_AS((void)solve(request), std::invalid_argument);
    }
}

}  // namespace
}  // namespace hanoi::planner
