#include <stop_token>
#include <thread>

#include <doctest/doctest.h>

#include "tests/planner/outcomes.hpp"

namespace hanoi::planner {
namespace {

/// Searches that no machine will finish.
std::vector<Request> endless_searches() {
    return {by(Method::bfs, towers(5, 30)), by(Method::bidirectional, towers(4, 30)),
            strictly(towers(4, 20))};
}

TEST_CASE("a search that runs out says which budget it was") {
    for (const Request& endless : endless_searches()) {
        Request request = endless;
        request.budget = {.memory_bytes = 1U << 19U};
        const auto refusal = outcome_of<OutOfBudget>(request);
        CHECK(refusal.limit == Limit::memory);
        CHECK(refusal.message == "the search used up its budget of 0.5 MB; a plan may still exist");
        request.budget = {.time = Seconds{0.01}};
        CHECK(outcome_of<OutOfBudget>(request).limit == Limit::time);
        request.budget = {.states = 1000};
        CHECK(outcome_of<OutOfBudget>(request).limit == Limit::states);
    }
}

TEST_CASE("a search needs exactly the states and the memory that it reports") {
    Request request = towers(3, 4);
    const Statistics used = outcome_of<Plan>(request).statistics;
    request.budget = {.memory_bytes = used.memory_bytes, .states = used.expanded};
    CHECK(length_of(request) == 15);
    request.budget = {.states = used.expanded - 1};
    CHECK(outcome_of<OutOfBudget>(request).limit == Limit::states);
    request.budget = {.memory_bytes = used.memory_bytes - 1};
    CHECK(outcome_of<OutOfBudget>(request).limit == Limit::memory);
}

TEST_CASE("a plan over the move limit is refused with its length, by every method") {
    for (Request request :
         {by(Method::bfs, towers(4, 3)), by(Method::frame_stewart, towers(4, 3)),
          by(Method::bidirectional, towers(4, 3)), by(Method::closed_form, request_for(3, "CCA", "AAC"))}) {
        request.budget.moves = 5;
        CHECK(outcome_of<Plan>(request).moves.size() == 5);
        request.budget.moves = 4;
        const auto refusal = outcome_of<OutOfBudget>(request);
        CHECK(refusal.limit == Limit::moves);
        CHECK(refusal.length == 5);
        CHECK(length_of(request) == 5);
    }
}

TEST_CASE("a plan that would not fit in memory is never built") {
    Request request = towers(3, 64);
    request.budget.moves = ~std::uint64_t{0};
    CHECK(outcome_of<OutOfBudget>(request).length == ~std::uint64_t{0});
}

TEST_CASE("a long search reports progress on the caller's thread, and stops when cancelled") {
    for (Request request : {by(Method::bfs, towers(5, 30)), by(Method::bidirectional, towers(4, 30))}) {
        std::stop_source stop;
        std::vector<Progress> reports;
        request.stop = stop.get_token();
        request.on_progress = [&, caller = std::this_thread::get_id()](const Progress& progress) {
            CHECK(std::this_thread::get_id() == caller);
            reports.push_back(progress);
            stop.request_stop();
        };
        CHECK(std::holds_alternative<Cancelled>(solve(request)));
        REQUIRE(reports.size() == 1);
        CHECK(reports[0].method == request.method);
        CHECK(reports[0].states > 0);
        CHECK(reports[0].depth > 0);
        CHECK(reports[0].memory_bytes > 0);
    }
}

TEST_CASE("a request that is cancelled beforehand does not start") {
    std::stop_source stop;
    stop.request_stop();
    Request request = towers(3, 3);
    request.stop = stop.get_token();
    CHECK(std::holds_alternative<Cancelled>(solve(request)));
}

}  // namespace
}  // namespace hanoi::planner
