#pragma once

#include <string_view>

// The lines of a move list that hold no move. Each function takes a simplified line.
namespace hanoi::learning {

/// Blank, a rule, an empty row of a table, or a row of a drawn board.
[[nodiscard]] bool is_decoration(std::string_view line);

/// A total or a statistic, such as "Solved in 7 moves".
[[nodiscard]] bool is_summary(std::string_view line);

/// Such as "Total: 0 moves", which shows that an empty list is meant.
[[nodiscard]] bool says_zero(std::string_view line);

/// A row of the table that `hanoi solve --explain` prints: a name, and a count set far to the right.
[[nodiscard]] bool is_count_row(std::string_view line);

/// Words that cannot be a misspelt move, such as "Towers of Hanoi".
[[nodiscard]] bool is_title(std::string_view line);

/// "Plan 2", which begins another list.
[[nodiscard]] bool is_plan_heading(std::string_view line);

}  // namespace hanoi::learning
