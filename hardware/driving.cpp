#include "hardware/driving.hpp"

#include <fmt/format.h>

namespace hanoi::hardware {

void require_reach(const Reach& reach, Point from, Point to) {
    if (const auto reason = reach.why_not_move(from, to)) {
        throw ArmFault{FaultKind::unreachable, *reason + "; choose a place within the arm's reach"};
    }
}

void require_arrival(Point pose, Point target, double tolerance_mm) {
    const double error = distance(pose, target);
    if (std::isnan(error) || error > tolerance_mm) {
        throw ArmFault{FaultKind::position_lost,
                       fmt::format("the arm stopped at {}, {:.1f} mm from its target {}; clear its way, then "
                                   "reset and home it",
                                   describe(pose), error, describe(target))};
    }
}

ArmFault restart_fault() {
    return {FaultKind::restarted,
            "the arm's controller restarted, which voids its pose and grip; check its power, then reset and "
            "home it"};
}

ArmFault disk_lost_fault(Point near) {
    return {FaultKind::disk_lost,
            fmt::format(
                "the tool is empty near {}, where it should hold a disk; find the disk and check the tool",
                describe(near))};
}

}  // namespace hanoi::hardware
