#include "hardware/gcode/gcode_arm.hpp"

#include <utility>

#include <fmt/format.h>

#include "hardware/driving.hpp"

namespace hanoi::hardware::gcode {

using async::Task;

GcodeArm::GcodeArm(async::Loop& loop, ArmSettings settings, ArmListener& listener)
    : settings_{std::move(settings)},
      listener_{listener},
      channel_{loop, settings_, listener, [this](std::string_view line) { receive(line); }} {}

Task<Point> GcodeArm::inspect() {
    co_await prepare();
    refuse_if_alarmed();
    co_await check_health();
    // A count of steps cannot change at rest, unless the controller has restarted unheard.
    Task<Point> reading = has_encoders() ? steady_pose() : undisturbed_pose();
    co_return co_await reading;
}

Task<> GcodeArm::home() {
    co_await clear_alarms();
    alarm_.reset();
    alarm_untold_ = resting_ = false;
    co_await check_health();
    co_await seek_home();
    co_await steady_pose();
}

Task<> GcodeArm::move_to(Motion motion) {
    co_await prepare();
    refuse_if_alarmed();
    const Point from = co_await undisturbed_pose();
    require_reach(reach(), from, motion.target);
    expected_pose_ = motion.target;
    resting_ = false;
    co_await travel(from, motion);

    // Every one of these firmwares acknowledges moves that it has dropped or cut short.
    const Point reached = co_await steady_pose();
    require_arrival(reached, motion.target, capabilities().pose_tolerance_mm);
    if (motion.carrying) {
        co_await check_still_held(reached);
    }
}

Task<> GcodeArm::set_tool(ToolAction action) {
    co_await prepare();
    // Letting go has already switched the pump off.
    if (action != ToolAction::rest) {
        co_await switch_tool(action == ToolAction::grip);
    }
}

Task<GripReading> GcodeArm::sense_grip() {
    co_await prepare();
    if (!capabilities().senses_grip) {
        co_return GripReading::unknown;
    }
    co_return co_await read_grip();
}

Task<> GcodeArm::check_still_held(Point near) {
    // Replies carry no checksum, so bad news is asked for twice.
    for (int reading = 0; reading < 2; ++reading) {
        const GripReading grip = co_await sense_grip();
        if (grip != GripReading::empty) {
            co_return;
        }
    }
    throw disk_lost_fault(near);
}

void GcodeArm::halt() noexcept {
    if (configured_) {
        send_halt();
    }
}

Task<> GcodeArm::settle() {
    for (int attempt = 1;; ++attempt) {
        try {
            co_await prepare();
            co_await come_to_rest();
            break;
        } catch (const ArmFault& fault) {
            const bool is_alarm =
                fault.kind() == FaultKind::alarm || fault.kind() == FaultKind::position_lost;
            if (!is_alarm || attempt == most_tries) {
                throw;
            }
            alarm_untold_ = alarm_.has_value();
        }
    }
    if (alarm_untold_) {
        listener_.trouble_noticed();
    }
}

Task<> GcodeArm::clear_alarms() {
    co_await prepare();
    co_await unlock();
    if (!alarm_untold_) {
        alarm_.reset();
    }
}

void GcodeArm::trip(FaultKind kind, const std::string& message) {
    if (alarm_ && (kind == FaultKind::alarm || alarm_->kind() == kind)) {
        return;
    }
    alarm_.emplace(kind, message);
    if (configured_) {
        channel_.raise(*alarm_);
    }
}

void GcodeArm::refuse_if_alarmed() {
    if (alarm_) {
        alarm_untold_ = false;
        throw ArmFault{*alarm_};
    }
}

ArmFault GcodeArm::overdue() {
    return {FaultKind::alarm,
            "the move took much longer than its length and speed allow; look for something in the way, or "
            "raise arm.timeout_scale if the controller is only slow"};
}

Task<Point> GcodeArm::undisturbed_pose() {
    const std::optional<Point> left_at = resting_ ? expected_pose_ : std::nullopt;
    const Point pose = co_await steady_pose();
    if (left_at && distance(pose, *left_at) > capabilities().pose_tolerance_mm) {
        throw ArmFault{
            FaultKind::position_lost,
            fmt::format("the arm was left at {} but is now at {}; keep clear of it, then reset and "
                        "home it",
                        describe(*left_at), describe(pose))};
    }
    co_return pose;
}

/// One wrong digit on the wire would send the next move sideways, so a surprising pose has to come twice.
Task<Point> GcodeArm::steady_pose() {
    for (int reading = 0; reading < most_tries; ++reading) {
        const Point pose = co_await read_pose();
        const auto expected = std::exchange(expected_pose_, pose);
        if (expected && distance(*expected, pose) <= capabilities().pose_tolerance_mm) {
            break;
        }
    }
    resting_ = true;
    listener_.pose_changed(*expected_pose_);
    co_return *expected_pose_;
}

}  // namespace hanoi::hardware::gcode
