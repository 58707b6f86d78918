#pragma once

#include "calibration/paths/step.hpp"
#include "hardware/reach.hpp"

namespace hanoi::calibration {

/// Adds `approach` steps to the target: one straight line if the arm can follow it, and otherwise a way
/// round that goes no lower than `floor`. With no way round it adds the line, for the driver to refuse.
void travel(Route& route, Point target, double floor, const hardware::Reach& reach);

/// Straight up to `height`, across at or above it, and straight down to the target.
[[nodiscard]] Steps steps_over(double height, Point tool, Point target, const hardware::Reach& reach);

}  // namespace hanoi::calibration
