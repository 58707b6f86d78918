#include "planner/learning/marking/remarks.hpp"

#include "planner/learning/marking/phrases.hpp"

namespace hanoi::learning {
namespace {

/// `==2==`, `--A--`, a bare peg or a blocked cell.
bool is_drawn(std::string_view piece) {
    const std::size_t first = piece.find_first_not_of("=-|+:,;");
    if (first == std::string_view::npos || piece == "x") {
        return true;
    }
    const std::string_view name = piece.substr(first, piece.find_last_not_of("=-") - first + 1);
    return piece.front() == piece.back() &&
           ((piece.front() == '=' && std::ranges::all_of(name, is_digit)) ||
            (piece.front() == '-' && name.size() == 1 && is_letter(name[0])));
}

/// "disk 2 from" or "from C too A".
bool begins_like_move(Words words) {
    if (words.take({"disk", "disc"})) {
        return words.take_number() && words.next_is({"from"});
    }
    const auto take_peg = [&] { return words.take_any().size() == 1; };
    return words.take({"from"}) && take_peg() && !words.take_any().empty() && take_peg();
}

/// Skipping such a line could drop a move unnoticed.
bool may_hold_move(std::string_view line) {
    Words words{line};
    if (words.next_is({"move", "step", "disk", "disc"})) {
        return true;
    }
    for (; !words.at_end(); words.take_any()) {
        Words ahead = words;
        if (begins_like_move(words) || (!words.next_is({"if", "be", "he", "hi", "id"}) && take_move(ahead))) {
            return true;
        }
    }
    return false;
}

template <typename Test>
bool any_token(std::string_view line, Test test) {
    Words words{line};
    while (!words.at_end() && !test(words)) {
        words.take_any();
    }
    return !words.at_end();
}

}  // namespace

bool is_decoration(std::string_view line) {
    for (std::size_t start = line.find_first_not_of(' '); start != std::string_view::npos;) {
        const std::size_t end = line.find(' ', start);
        if (!is_drawn(line.substr(start, end - start))) {
            return false;
        }
        start = line.find_first_not_of(' ', end);
    }
    return true;
}

bool is_summary(std::string_view line) {
    const auto sums_up = [](const Words& words) {
        return words.next_is({"total", "moves", "steps", "solved", "done", "finished", "complete",
                              "completed", "shortest", "optimal", "elapsed", "seconds", "method", "expanded",
                              "search", "removed"});
    };
    return any_token(line, sums_up) && !may_hold_move(line);
}

bool says_zero(std::string_view line) {
    return any_token(line, [](const Words& words) { return words.next_is({"0", "no"}); });
}

bool is_count_row(std::string_view line) {
    const std::string_view row = line.substr(0, line.find_last_not_of(' ') + 1);
    const std::string_view name = row.substr(0, row.find_last_not_of("0123456789") + 1);
    return name.size() < row.size() && name.ends_with("  ") && is_title(name);
}

bool is_title(std::string_view line) {
    const auto is_word = [](const Words& words) {
        return words.peek().size() > 2 && is_letter(words.peek()[0]);
    };
    return any_token(line, is_word) && !may_hold_move(line);
}

bool is_plan_heading(std::string_view line) {
    Words words{line};
    return words.take({"plan"}) && words.take_number() && !may_hold_move(words.rest());
}

}  // namespace hanoi::learning
