#pragma once

#include <optional>
#include <string_view>

#include <doctest/doctest.h>

#include "hardware/fault.hpp"

namespace hanoi::hardware {

inline void check_fault(const std::optional<ArmFault>& fault, FaultKind kind, std::string_view words = "") {
    REQUIRE(fault.has_value());
    const std::string message = fault->what();
    CAPTURE(message);
    CHECK(fault->kind() == kind);
    CHECK(message.find(words) != std::string::npos);
}

}  // namespace hanoi::hardware
