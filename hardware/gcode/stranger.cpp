#include "hardware/gcode/stranger.hpp"

#include <array>
#include <utility>

namespace hanoi::hardware::gcode {

std::optional<Stranger> recognise(std::string_view line) {
    constexpr Stranger grbl{"Grbl", "grbl"};
    constexpr Stranger marlin{"Marlin", "marlin"};
    constexpr Stranger uarm{"a uArm", "uarm"};
    constexpr std::array<std::pair<std::string_view, Stranger>, 8> openings{{
        {"Grbl 0.", {"a Grbl older than 1.1", ""}},
        {"<Idle,", {"a uArm, or a Grbl older than 1.1", ""}},
        {"Grbl ", grbl},
        {"error:", grbl},
        {"echo:", marlin},
        {"Marlin ", marlin},
        {"device name :", uarm},
        {"@1", uarm},
    }};
    for (const auto& [opening, stranger] : openings) {
        if (line.starts_with(opening)) {
            return stranger;
        }
    }
    return std::nullopt;
}

}  // namespace hanoi::hardware::gcode
