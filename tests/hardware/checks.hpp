#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "hardware/fault.hpp"

namespace hanoi::hardware {

inline void check_says(const std::string& text, std::string_view words) {
    CAPTURE(text);
    CHECK(text.find(words) != std::string::npos);
}

inline void check_fault(const std::optional<ArmFault>& fault, FaultKind kind, std::string_view words = "") {
    REQUIRE(fault.has_value());
    CAPTURE(std::string{fault->what()});
    CHECK(fault->kind() == kind);
    check_says(fault->what(), words);
}

}  // namespace hanoi::hardware
