#pragma once

#include <chrono>

#include "hardware/fault.hpp"
#include "hardware/point.hpp"
#include "hardware/reach.hpp"

// What every driver checks and says alike.
namespace hanoi::hardware {

/// How often a moving arm tells its listener where it is.
inline constexpr std::chrono::milliseconds pose_report_interval{50};

/// Throws `unreachable` unless the arm can make this move.
void require_reach(const Reach& reach, Point from, Point to);
/// Throws `position_lost` unless the move ended at its target.
void require_arrival(Point pose, Point target, double tolerance_mm);

[[nodiscard]] ArmFault restart_fault();
[[nodiscard]] ArmFault disk_lost_fault(Point near);

}  // namespace hanoi::hardware
