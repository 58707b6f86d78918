#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi::cli::calibrate {

struct CsvRow {
    /// Where it starts, from 1.
    std::size_t line = 0;
    /// Unquoted and trimmed. Empty ones at the end are left out.
    std::vector<std::string> fields;
    /// A quote was opened and never closed, so this row swallowed the rest of the text.
    bool unterminated = false;
};

/// The rows that are not empty. The text has LF endings. A space as the separator stands for any run of them.
[[nodiscard]] std::vector<CsvRow> split_csv(std::string_view text, char separator);

}  // namespace hanoi::cli::calibrate
