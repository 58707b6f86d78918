#pragma once

#include "hardware/point.hpp"
#include "hardware/reach.hpp"

namespace hanoi::hardware::gcode {

/// What a gantry's firmware allows each axis. It slows a move to fit without saying so.
struct AxisLimits {
    Point speed_mm_s;
    Point acceleration_mm_s2;

    /// How a move that asks for this speed and acceleration really runs.
    [[nodiscard]] Trapezoid profile(Point displacement, double speed, double acceleration) const;
};

}  // namespace hanoi::hardware::gcode
