#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "config/config.hpp"

namespace hanoi::config {

inline const std::string dobot_arm = R"(arm:
  driver: dobot
  port: arm-link
  grip_offset_mm: [-14, 0]
)";

inline const std::string measured_board = R"(board:
  disk_height_mm: 8
  disk_diameters_mm: [44, 54, 64]
  peg_pitch_mm: 70
  peg_height_mm: 40
  peg_diameter_mm: 6
)";

inline const std::string typed_calibration = R"(format: 1
cells:
  A1: {x: 230.0, y: -70.0, z: -52.0}
  A2: {x: 230.0, y: -70.0, z: -44.0}
  A3: {x: 230.0, y: -70.0, z: -36.0}
  B1: {x: 230.0, y: 0.0, z: -52.0}
  B2: {x: 230.0, y: 0.0, z: -44.0}
  B3: {x: 230.0, y: 0.0, z: -36.0}
  C1: {x: 230.0, y: 70.0, z: -52.0}
  C2: {x: 230.0, y: 70.0, z: -44.0}
  C3: {x: 230.0, y: 70.0, z: -36.0}
)";

inline Config parsed(std::string_view text) {
    return parse_config(text, "/no-such-lab/rig.yaml", "/no-such-state");
}

/// The message with which `action` refuses its input, or nothing if it does not.
template <typename Action>
std::string refusal_from(Action action) {
    try {
        static_cast<void>(action());
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "";
}

inline std::string refusal_of(std::string_view text) {
    return refusal_from([&] { return parsed(text); });
}

inline void check_says(const std::string& message, std::string_view part) {
    CAPTURE(message);
    CAPTURE(std::string{part});
    CHECK(message.find(part) != std::string::npos);
}

inline std::string with_all(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace hanoi::config
