#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "cli/calibrate/csv.hpp"

namespace hanoi::cli::calibrate {

/// What is wrong with one line of a file of points.
class BadLine : public std::invalid_argument {
public:
    BadLine(std::size_t line, const std::string& problem)
        : std::invalid_argument{"line " + std::to_string(line) + ": " + problem} {}
};

/// Which field of a row holds what.
struct PointColumns {
    std::size_t cell = 0;
    std::array<std::size_t, 3> axes{};
    std::size_t count = 0;
};

/// Whether the text is empty, or like `mm` or `(mm)`.
[[nodiscard]] bool is_blank_or_millimetres(std::string_view text);

/// Nothing unless the row names the cell and all three axes. Throws BadLine if it names one twice, or gives a
/// unit other than millimetres.
[[nodiscard]] std::optional<PointColumns> read_header(const CsvRow& row);

}  // namespace hanoi::cli::calibrate
