#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/solve/options.hpp"
#include "cli/solve/output.hpp"
#include "planner/solve.hpp"

namespace hanoi::cli::solve {

/// A plan, and what was asked about it.
struct Answer {
    const Options& options;
    const planner::Request& request;
    const planner::Plan& plan;
    std::optional<std::uint64_t> at;
};

void print_text(const Answer& answer, Output& output);
void print_short(const Answer& answer, Output& output);
void print_count(const Answer& answer, Output& output);
void print_json(const Answer& answer, Output& output);
/// `error` is no_plan or out_of_budget.
void print_json_failure(const planner::Request& request, std::string_view error, std::string_view message,
                        Output& output);

/// The lines that --explain adds.
[[nodiscard]] std::string explanation(planner::Method method, const planner::Statistics& statistics);

}  // namespace hanoi::cli::solve
