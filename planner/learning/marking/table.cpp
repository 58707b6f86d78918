#include "planner/learning/marking/table.hpp"

#include <array>

#include <fmt/format.h>

namespace hanoi::learning {
namespace {

constexpr std::size_t max_columns = 64;

std::vector<std::string_view> split_cells(std::string_view line, char delimiter) {
    std::vector<std::string_view> cells;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t index = 0; index <= line.size() && cells.size() <= max_columns; ++index) {
        if (index < line.size() && line[index] == '"') {
            quoted = !quoted;
        } else if (index == line.size() || (line[index] == delimiter && !quoted)) {
            if (index > start || delimiter != ' ') {
                cells.push_back(line.substr(start, index - start));
            }
            start = index + 1;
        }
    }
    return cells;
}

/// Spreadsheets may save 3 as 3.0 or 3,00.
std::string without_zero_decimals(std::string text) {
    const std::size_t last = text.find_last_not_of("0 ");
    if (last != std::string::npos && (text[last] == '.' || text[last] == ',')) {
        text.resize(last);
    }
    return text;
}

}  // namespace

Field field_named(std::string_view name) {
    const std::string plain = simplified(name);
    Words words{plain};
    Field field = Field::other;
    if (words.take({"from", "source", "src"})) {
        field = Field::from;
    } else if (words.take({"to", "destination", "dest", "dst", "target"})) {
        field = Field::to;
    } else if (words.take({"disk", "disc", "ring"})) {
        field = Field::disk;
    }
    words.take_all({"peg", "rod", "tower", "pole", "number", "no", "num", "id", "moved", ".", "(", ")"});
    return words.at_end() ? field : Field::other;
}

void MoveRecord::set(Field field, std::string_view text) {
    if (field != Field::other) {
        auto& slot = field == Field::disk ? disk_ : (field == Field::from ? from_ : to_);
        repeated_ = repeated_ || slot.has_value();
        slot = without_zero_decimals(simplified(text));
    }
}

std::optional<WrittenMove> MoveRecord::move() const {
    const std::string sentence =
        fmt::format("disk {} from {} to {}", disk_.value_or(""), from_.value_or(""), to_.value_or(""));
    Words words{sentence};
    const auto found = take_move(words);
    const bool whole = found && words.at_end() && found->disk.has_value() == disk_.has_value();
    return whole && !repeated_ ? found : std::nullopt;
}

std::optional<Table> Table::with_header(std::string_view line) {
    // Between spaces, a header holds no peg and few other words, unlike "from A too C" or a title.
    for (const char delimiter : {',', ';', '\t', '|', ' '}) {
        Table table;
        table.delimiter_ = delimiter;
        bool holds_peg = false;
        for (const std::string_view cell : split_cells(line, delimiter)) {
            table.columns_.push_back(field_named(cell));
            holds_peg = holds_peg || (delimiter == ' ' && cell.size() == 1 && cell != "#");
        }
        const auto has = [&](Field field) { return std::ranges::count(table.columns_, field) == 1; };
        const auto others = static_cast<std::size_t>(std::ranges::count(table.columns_, Field::other));
        const bool from_to = !std::ranges::search(table.columns_, std::array{Field::from, Field::to}).empty();
        const bool is_sentence = delimiter == ' ' && !from_to && 2 * others > table.columns_.size();
        if (has(Field::from) && has(Field::to) && !holds_peg && !is_sentence) {
            return table;
        }
    }
    return std::nullopt;
}

std::optional<Table> Table::with_header_in_comment(std::string_view line) {
    // The # heads a column of its own, or only marks the comment.
    line.remove_prefix(line.starts_with('#') ? 1 : 0);
    auto table = with_header(line);
    const auto is_plain_heading = [](std::string_view cell) {
        return field_named(cell) != Field::other || Words{simplified(cell)}.next_is({"", "step"});
    };
    if (!table || table->delimiter_ == ' ' ||
        !std::ranges::all_of(split_cells(line, table->delimiter_), is_plain_heading)) {
        return std::nullopt;
    }
    table->is_hint_ = true;
    return table;
}

std::string_view Table::first_cell(std::string_view line) const {
    if (delimiter_ == ' ') {
        return line;
    }
    const std::vector<std::string_view> cells = split_cells(line, delimiter_);
    const auto is_filled = [](std::string_view cell) { return !Words{simplified(cell)}.at_end(); };
    const auto filled = std::ranges::find_if(cells, is_filled);
    return filled == cells.end() ? line : *filled;
}

std::optional<WrittenMove> Table::read_row(std::string_view line) const {
    const std::vector<std::string_view> cells = split_cells(line, delimiter_);
    if (is_hint_ && cells.size() != columns_.size()) {
        return std::nullopt;
    }
    MoveRecord record;
    for (std::size_t column = 0; column < std::min(cells.size(), columns_.size()); ++column) {
        record.set(columns_[column], cells[column]);
    }
    return record.move();
}

}  // namespace hanoi::learning
