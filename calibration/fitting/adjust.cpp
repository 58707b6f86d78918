#include "calibration/fitting/adjust.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "planner/notation.hpp"

namespace hanoi::calibration {
namespace {

Point mean_of(const CellPoints& points, const std::vector<Cell>& cells) {
    Point sum;
    for (const Cell cell : cells) {
        sum = sum + points.at(cell);
    }
    return sum * (1 / static_cast<double>(cells.size()));
}

void require_same_spacing(const CellPoints& before, const CellPoints& taught, Cell first, Cell second,
                          double limit) {
    const Point old_step = before.at(second) - before.at(first);
    const Point new_step = taught.at(second) - taught.at(first);
    const double old_length = horizontal_distance(old_step, {});
    const double new_length = horizontal_distance(new_step, {});
    if (std::hypot(new_length - old_length, new_step.z - old_step.z) > limit) {
        throw Unworkable{fmt::format(
            "the spacing of {} and {} has changed, from {:.1f} mm across and {:.1f} mm up to {:.1f} and "
            "{:.1f} mm "
            "(fit.max_error_mm is {:g}); teach them again, or teach four cells and fit",
            to_string(first), to_string(second), old_length, old_step.z, new_length, new_step.z, limit)};
    }
}

void require_a_baseline(const CellPoints& before, const CellPoints& taught, double limit) {
    // Over less than this, a slip of the hand would pass for a turn of the board.
    constexpr double shortest_baseline_mm = 20;
    double baseline = 0;
    for (auto first = taught.begin(); first != taught.end(); ++first) {
        for (auto second = std::next(first); second != taught.end(); ++second) {
            require_same_spacing(before, taught, first->first, second->first, limit);
            baseline = std::max(baseline, horizontal_distance(first->second, second->second));
        }
    }
    if (baseline < shortest_baseline_mm) {
        throw Unworkable{fmt::format("a shift needs two taught cells that lie side by side; teach {} and {}",
                                     to_string(Cell{}), to_string(Cell{before.rbegin()->first.peg, 0}))};
    }
}

}  // namespace

Shift shift_board(const Calibration& before, const FitSettings& limits, const CellPoints& taught) {
    require_a_baseline(before.cells, taught, limits.max_error_mm);
    const auto cells = cells_in(taught);
    const Point old_centre = mean_of(before.cells, cells);
    const Point new_centre = mean_of(taught, cells);

    double along = 0;
    double across = 0;
    for (const Cell cell : cells) {
        const Point was = before.cells.at(cell) - old_centre;
        const Point is = taught.at(cell) - new_centre;
        along += was.x * is.x + was.y * is.y;
        across += was.x * is.y - was.y * is.x;
    }

    Shift shift{.calibration = {.taught_under = before.taught_under},
                .turn_deg = degrees(std::atan2(across, along))};
    CellPoints& moved = shift.calibration.cells;
    for (const auto& [cell, point] : before.cells) {
        moved[cell] = new_centre + turned(point - old_centre, shift.turn_deg);
    }
    for (const Cell cell : cells) {
        const double residual = distance(moved.at(cell), taught.at(cell));
        if (residual > limits.max_error_mm) {
            throw Unworkable{
                fmt::format("no slide and turn of the board brings {} to within {:g} mm of where it was "
                            "taught; teach the "
                            "cells again, or teach four and fit",
                            to_string(cell), limits.max_error_mm)};
        }
        shift.calibration.residuals_mm[cell] = residual;
    }
    shift.moved_mm = mean_of(moved, cells_in(moved)) - mean_of(before.cells, cells_in(moved));
    return shift;
}

std::string describe(const Shift& shift) {
    return fmt::format(
        "The board has moved by {:.2f} mm (x {:+.2f}, y {:+.2f}, z {:+.2f}) and turned by {:.2f} degrees.",
        distance(shift.moved_mm, {}), shift.moved_mm.x, shift.moved_mm.y, shift.moved_mm.z, shift.turn_deg);
}

Calibration trim_cell(Calibration calibration, const FitSettings& limits, Cell cell, Point by) {
    if (distance(by, {}) > limits.max_error_mm) {
        throw Unworkable{
            fmt::format("that would move {} by {:.1f} mm, and one trim is at most {:g} mm "
                        "(fit.max_error_mm); for more, teach the "
                        "cell and fit again",
                        to_string(cell), distance(by, {}), limits.max_error_mm)};
    }
    Point& point = calibration.cells.at(cell);
    point = point + by;
    calibration.residuals_mm.erase(cell);
    return calibration;
}

}  // namespace hanoi::calibration
