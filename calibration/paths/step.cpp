#include "calibration/paths/step.hpp"

#include <array>

namespace hanoi::calibration {

std::string_view name(Phase phase) {
    static constexpr std::array names{"rise",  "approach", "descend", "grip",   "lift",
                                      "cross", "lower",    "release", "retreat"};
    return names.at(static_cast<std::size_t>(phase));
}

void Route::go(Phase phase, Point target) {
    constexpr double shortest_move_mm = 0.05;
    if (distance(tool_, target) >= shortest_move_mm) {
        steps_.push_back({phase, target});
        tool_ = target;
    }
}

}  // namespace hanoi::calibration
