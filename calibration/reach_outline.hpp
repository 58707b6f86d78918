#pragma once

#include <vector>

#include "calibration/board.hpp"
#include "hardware/reach.hpp"

namespace hanoi::calibration {

/// Closed loops, some of which may be holes in others.
using Outline = std::vector<std::vector<Point>>;

/// The edge of the arm's reach at the height of `centre`, as far as 600 mm to each side of it.
[[nodiscard]] Outline reach_outline(const hardware::Reach& reach, Point centre);

}  // namespace hanoi::calibration
