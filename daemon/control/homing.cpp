#include "daemon/control/homing.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>

#include "hardware/drivers.hpp"

namespace hanoi::daemon {
namespace {

using hardware::Point;

constexpr double rise_step_mm = 1;

std::string ask_for_clear(std::string_view obstacle) {
    return fmt::format(
        "the arm cannot first rise straight up, because {}. Make sure that it is clear of the pegs and "
        "disks, "
        "then send 'home clear=yes'",
        obstacle);
}

/// With no calibration, the tool may be as low as the board's surface.
double tallest_obstacle_mm(const calibration::BoardSettings& board) {
    const auto stacked = static_cast<double>(board.kind == calibration::BoardKind::stacked ? board.disks : 1);
    return std::max(board.peg_height_mm, stacked * board.disk_height_mm) + board.clearance_mm;
}

/// Only `arm.travel` bounds a gantry's reach. Without it, nothing above the home pose is known to be there.
double known_top(const hardware::ArmSettings& arm) {
    const hardware::Driver& driver = hardware::find_driver(arm.driver);
    return arm.travel || driver.capabilities(arm).rises_unhomed ? std::numeric_limits<double>::infinity()
                                                                : driver.home(arm).z;
}

struct Rise {
    hardware::Reach reach;
    std::optional<double> safe_height;
    /// From wherever the tool is. 0 if the board's height is known.
    double blind_rise_mm;
    double highest_blind_z;
    bool clear;

    std::vector<Point> operator()(Point from) const {
        const double blind_z = std::min(from.z + blind_rise_mm, highest_blind_z);
        const double wanted = std::max(safe_height.value_or(from.z), blind_z);
        if (from.z >= wanted - rise_step_mm / 2) {
            return {};
        }
        // Where the reach ends lower down, there is no board either: a rig that loads can rise above its own.
        for (int lower = 0; wanted - lower * rise_step_mm > from.z; ++lower) {
            const Point top = at_height(from, wanted - lower * rise_step_mm);
            if (!reach.why_not_move(from, top)) {
                return {top};
            }
        }
        if (const auto outside = reach.why_not(from); outside && !clear) {
            throw std::invalid_argument{ask_for_clear(*outside)};
        }
        return {};
    }
};

std::optional<std::string> obstacle_to_rising(const Situation& situation, const ArmChannel& arm) {
    if (arm.standing_alarm()) {
        return fmt::format("it has an alarm ({})", *arm.standing_alarm());
    }
    if (!situation.supervisor.homed() && !arm.capabilities().rises_unhomed) {
        return "its firmware makes no such move before it is homed";
    }
    return std::nullopt;
}

}  // namespace

Route rise_before_homing(const Situation& situation, const ArmChannel& arm, const calibration::Setup& setup,
                         bool clear) {
    if (const auto obstacle = obstacle_to_rising(situation, arm)) {
        if (!clear) {
            const auto& origin = situation.supervisor.origin_advice();
            throw protocol::Refusal{protocol::Code::not_ready,
                                    (origin ? *origin + ". Also, " : "") + ask_for_clear(*obstacle)};
        }
        return nullptr;
    }
    // A board that is being calibrated may no longer be where the calibration says.
    const bool height_known = situation.rig && !situation.supervisor.calibrating();
    return Rise{.reach = setup.reach,
                .safe_height = situation.rig ? std::optional{situation.rig->safe_height()} : std::nullopt,
                .blind_rise_mm = height_known ? 0 : tallest_obstacle_mm(setup.board),
                .highest_blind_z = known_top(setup.arm),
                .clear = clear};
}

}  // namespace hanoi::daemon
