#pragma once

#include <optional>
#include <string_view>

namespace hanoi::config::yaml {

/// A finite decimal number, with a point or a comma, whatever the locale.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Whether `text` could be thousands grouped by `separator`, as 1,500 could.
[[nodiscard]] bool could_be_thousands(std::string_view text, char separator);

}  // namespace hanoi::config::yaml
