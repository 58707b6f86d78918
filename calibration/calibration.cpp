#include "calibration/calibration.hpp"

#include <cmath>
#include <numbers>

namespace hanoi::calibration {

Calibration ideal_calibration(const BoardSettings& board, Placement placement, Point grip_offset_mm) {
    const auto cells = cells_of(board);
    const Point middle = at_height(nominal_point(board, cells.back()) * 0.5, 0);
    const Point to_tool = placement.centre + at_height(grip_offset_mm, board.disk_height_mm);

    Calibration ideal;
    for (const Cell cell : cells) {
        ideal.cells[cell] = turned(nominal_point(board, cell) - middle, placement.turn_deg) + to_tool;
    }
    return ideal;
}

Point turned(Point point, double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    return {point.x * std::cos(angle) - point.y * std::sin(angle),
            point.x * std::sin(angle) + point.y * std::cos(angle), point.z};
}

}  // namespace hanoi::calibration
