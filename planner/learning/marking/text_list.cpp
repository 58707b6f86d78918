#include <utility>

#include <fmt/format.h>

#include "planner/learning/json.hpp"
#include "planner/learning/marking/remarks.hpp"
#include "planner/learning/marking/table.hpp"
#include "planner/learning/marking/written_list.hpp"

namespace hanoi::learning {
namespace {

constexpr std::size_t max_title_lines = 20;

std::optional<std::size_t> lone_number(std::string_view line) {
    Words words{line};
    const auto number = words.take_number();
    return words.at_end() ? number : std::nullopt;
}

class TextReader {
public:
    explicit TextReader(std::string_view text) : rest_{text} {}

    WrittenList read() && {
        while (!rest_.empty()) {
            ++line_number_;
            const std::string_view line = take_line(rest_);
            if (!read_line(line)) {
                throw not_a_move(fmt::format("line {}", line_number_), line);
            }
        }
        if (open_brackets_ != 0) {
            throw std::invalid_argument{"a bracket is never closed, so the list may be cut short"};
        }
        if (list_.empty() && first_remark_ && !said_zero_) {
            throw not_a_move(fmt::format("line {}", first_remark_->number), first_remark_->text);
        }
        return std::move(list_);
    }

private:
    struct Line {
        std::size_t number;
        std::string_view text;
    };

    static std::string_view take_line(std::string_view& text) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        return line;
    }

    bool read_line(std::string_view written) {
        const std::string line = simplified(written);
        if (const auto row = table_ ? table_->read_row(written) : std::nullopt) {
            add(*row);
            return true;
        }
        if (is_decoration(line)) {
            if (list_.empty() && !table_) {
                table_ = Table::with_header_in_comment(written);
            }
            return true;
        }
        if (const auto number = lone_number(line)) {
            return read_lone_number(*number, line);
        }
        if (!in_strict_table() && read_moves(line)) {
            return true;
        }
        if (const auto table = Table::with_header(written)) {
            table_ = table;
            return true;
        }
        return read_remark(line, written);
    }

    [[nodiscard]] bool in_strict_table() const { return table_ && !table_->is_hint(); }

    /// `13` is a move only among others like it. Elsewhere a number counts the moves, above or below them.
    bool read_lone_number(std::size_t number, std::string_view line) {
        if (!list_.empty() && !lone_numbers_are_moves_) {
            return number == list_.plans.back().size();
        }
        if (list_.empty() && !counted_ && is_count_above_moves()) {
            return true;
        }
        lone_numbers_are_moves_ = true;
        return !in_strict_table() && read_moves(line);
    }

    /// Contest programs print the number of moves first. Only a list of lines like `13` starts the same way.
    bool is_count_above_moves() {
        std::string next;
        for (std::string_view ahead = rest_; !ahead.empty() && is_decoration(next);) {
            next = simplified(take_line(ahead));
        }
        if (is_decoration(next)) {
            throw std::invalid_argument{"it holds a number and no moves; list the moves themselves"};
        }
        counted_ = !lone_number(next);
        if (counted_) {
            list_.skipped_lines.push_back(line_number_);
        }
        return counted_;
    }

    bool read_moves(std::string_view line) {
        // The daemon's reply to `plan`.
        const std::size_t field = line.starts_with("ok ") ? line.find(" moves=") : std::string_view::npos;
        Words words{field == std::string_view::npos ? line
                                                    : line.substr(field, line.find(' ', field + 1) - field)};
        skip_label(words);
        if (const auto move = only_move(words)) {
            add(*move);
            return true;
        }
        return !words.at_end() && read_run_of_moves(words);
    }

    /// On failure it has added nothing, unless the line holds a move, and then the line is refused.
    bool read_run_of_moves(Words words) {
        std::size_t open = open_brackets_;
        while (!words.at_end()) {
            if (const auto move = take_move(words)) {
                add(*move);
            } else if (words.take({"[", "("})) {
                ++open;
            } else if (open > 0 && words.take({"]", ")"})) {
                --open;
            } else if (!words.take({",", ";", "."})) {
                return false;
            }
            if (open > max_nesting) {
                throw std::invalid_argument{
                    fmt::format("line {} is nested deeper than the limit of {}", line_number_, max_nesting)};
            }
        }
        open_brackets_ = open;
        return true;
    }

    bool read_remark(std::string_view line, std::string_view written) {
        if (last_line_with_move_ == line_number_) {
            return false;
        }
        if (is_plan_heading(line)) {
            list_.begin_plan();
            return true;
        }
        first_remark_ = first_remark_.value_or(Line{line_number_, written});
        // A broken row is no total just because one of its later cells says "done".
        const bool may_sum_up = !table_ || is_summary(simplified(table_->first_cell(written)));
        if ((may_sum_up && is_summary(line)) || (summed_up_ && is_count_row(line))) {
            summed_up_ = true;
            said_zero_ = said_zero_ || says_zero(line);
            return true;
        }
        if (!list_.empty() || in_strict_table() || list_.skipped_lines.size() >= max_title_lines ||
            !is_title(line)) {
            return false;
        }
        list_.skipped_lines.push_back(line_number_);
        return true;
    }

    void add(WrittenMove move) {
        move.line = last_line_with_move_ = line_number_;
        list_.add(move);
    }

    std::string_view rest_;
    std::size_t line_number_ = 0;
    std::size_t last_line_with_move_ = 0;
    std::size_t open_brackets_ = 0;
    std::optional<Table> table_;
    std::optional<Line> first_remark_;
    bool counted_ = false;
    bool lone_numbers_are_moves_ = false;
    bool summed_up_ = false;
    bool said_zero_ = false;
    WrittenList list_;
};

}  // namespace

WrittenList read_text_list(std::string_view text) {
    return TextReader{text}.read();
}

}  // namespace hanoi::learning
