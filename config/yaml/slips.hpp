#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "config/yaml/document.hpp"

// Slips of the keyboard that yaml-cpp would read as something else, or report without their cause.
namespace hanoi::config::yaml {

/// Drops trailing blanks and stray byte-order marks, and turns no-break spaces, as pasted from a web page,
/// into plain ones. Throws ConfigError for a control character, or a tab in the indentation.
[[nodiscard]] std::string tidy_lines(std::string_view text, const std::filesystem::path& file);

/// What is wrong with the way that a scalar was written. `source` runs from its start to the file's end.
[[nodiscard]] std::optional<std::string> slip_in_scalar(std::string_view source, std::string_view tag,
                                                        std::string_view value);

/// Whether a digit is at `at`, straight after another digit and a comma.
[[nodiscard]] bool follows_decimal_comma(std::string_view source, std::size_t at);

/// YAML reads `{x: 230,5}` as x = 230 and a key 5 with no value. No key of ours is a number, so this mends
/// it.
void rejoin_decimal_commas(Element& map);

}  // namespace hanoi::config::yaml
