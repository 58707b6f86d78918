#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <boost/json/fwd.hpp>

namespace hanoi::learning {

inline constexpr std::size_t max_nesting = 8;

[[nodiscard]] bool is_json(std::string_view text);

/// Throws std::invalid_argument for bad syntax, for nesting past max_nesting, and for a repeated key, which
/// would otherwise replace the first unnoticed.
[[nodiscard]] boost::json::value parse_json(std::string_view text);

/// A string's contents, or any other value as JSON, so that 3, 3.0 and "3" read alike.
[[nodiscard]] std::string plain_text(const boost::json::value& value);

}  // namespace hanoi::learning
