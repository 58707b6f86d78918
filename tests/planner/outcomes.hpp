#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "planner/solve.hpp"
#include "tests/planner/cases.hpp"

namespace hanoi::planner {

/// Throws, and so fails the test, on any other outcome.
template <typename Expected>
Expected outcome_of(const Request& request) {
    return std::get<Expected>(solve(request));
}

/// Nothing if there is no plan.
inline std::optional<std::uint64_t> length_of(Request request) {
    request.length_only = true;
    const Outcome outcome = solve(request);
    return std::holds_alternative<NoPlan>(outcome) ? std::nullopt
                                                   : std::optional{std::get<Plan>(outcome).length};
}

inline Request by(Method method, Request request) {
    request.method = method;
    return request;
}

inline Request strictly(Request request) {
    request.no_undo = NoUndo::strict;
    return request;
}

inline Request towers(std::size_t pegs, std::size_t disks) {
    return request_for(pegs, std::string(disks, 'A'), "");
}

}  // namespace hanoi::planner
