#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace hanoi::daemon::net {

[[nodiscard]] inline std::string lowered(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(), [](char c) {
        return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    });
    return lower;
}

/// All of `text` if it holds none of the `marks`.
[[nodiscard]] inline std::string_view before_any(std::string_view text, std::string_view marks) {
    return text.substr(0, text.find_first_of(marks));
}

}  // namespace hanoi::daemon::net
