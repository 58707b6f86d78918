#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/learning/marking/phrases.hpp"

namespace hanoi::learning {

/// The fields of a move, as a table's header or a JSON object names them.
enum class Field { other, disk, from, to };

[[nodiscard]] Field field_named(std::string_view name);

/// Gathers a move from named fields.
class MoveRecord {
public:
    void set(Field field, std::string_view text);
    [[nodiscard]] std::optional<WrittenMove> move() const;

private:
    std::optional<std::string> disk_;
    std::optional<std::string> from_;
    std::optional<std::string> to_;
    bool repeated_ = false;
};

/// The columns of a CSV or Markdown table of moves.
class Table {
public:
    /// Nothing unless the line is a header that names the columns `from` and `to`.
    [[nodiscard]] static std::optional<Table> with_header(std::string_view line);

    /// For a line that otherwise reads as a comment, such as `# from,to` or `| # | From | To |`.
    [[nodiscard]] static std::optional<Table> with_header_in_comment(std::string_view line);

    /// The header may have been a mere comment, so moves in other forms may follow.
    [[nodiscard]] bool is_hint() const { return is_hint_; }
    [[nodiscard]] std::optional<WrittenMove> read_row(std::string_view line) const;
    /// The first that is not blank. Where spaces part the cells, the whole line.
    [[nodiscard]] std::string_view first_cell(std::string_view line) const;

private:
    bool is_hint_ = false;
    char delimiter_ = ',';
    std::vector<Field> columns_;
};

}  // namespace hanoi::learning
