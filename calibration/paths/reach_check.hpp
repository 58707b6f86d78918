#pragma once

#include "calibration/paths/skyline.hpp"
#include "hardware/reach.hpp"

namespace hanoi::calibration {

/// Throws Unworkable unless the arm can reach every cell that the puzzle uses, the column above each, and
/// the way from each peg to each other at every height that a transfer may need.
void check_reach(const BoardSettings& board, const Skyline& skyline, const planner::Puzzle& puzzle,
                 const hardware::Reach& reach);

}  // namespace hanoi::calibration
