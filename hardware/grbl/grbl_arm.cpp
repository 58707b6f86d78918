#include "hardware/grbl/grbl_arm.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hardware/driving.hpp"
#include "hardware/grbl/driver.hpp"

namespace hanoi::hardware::grbl {

using async::Task;

GrblArm::GrblArm(async::Loop& loop, const ArmSettings& settings, ArmListener& listener)
    : GcodeArm{loop, settings, listener}, session_{channel()}, tool_lines_{tool_lines(settings)} {}

Capabilities GrblArm::capabilities() const {
    Capabilities able = driver.capabilities(settings());
    able.pose_tolerance_mm = session_.settings().tolerance_mm();
    return able;
}

Reach GrblArm::reach() const {
    return driver.reach(settings());
}

Task<bool> GrblArm::probe(int attempt) {
    if (attempt == 2) {
        // Other firmware ignores a lone question mark, and gives itself away at the end of a line.
        channel().send_line("$I");
    } else if (attempt == 3 && !tool_on_) {
        // After a limit alarm, a board that does not restart with the port hears nothing else.
        channel().send(soft_reset);
    }
    const auto report = co_await session_.try_status();
    co_return report.has_value();
}

Task<Handshake> GrblArm::configure(bool /*just_booted*/) {
    co_await stop_motion();
    const State state = co_await make_it_listen();
    const std::string version = co_await session_.ask("$I", "VER");
    co_await session_.read_settings();
    const std::string modes = co_await session_.catch_up();

    const MachineSettings& machine = session_.settings();
    const auto uses_spindle = [](const std::string& line) { return !modes_show("M5 M7 M8 M9", line); };
    if (machine.in_laser_mode() && std::ranges::any_of(tool_lines_.on, uses_spindle)) {
        throw ArmFault{FaultKind::wrong_device,
                       "Grbl is in laser mode, which switches M3 off between moves and would drop the disk; "
                       "set $32=0, or wire the tool to M8"};
    }
    lock_expected_ = state == State::alarm;
    if (lock_expected_ && !machine.can_home()) {
        trip(FaultKind::position_lost,
             fmt::format("Grbl is locked by an earlier alarm{}", origin_sentence()));
    }
    tool_on_ = modes_show(modes, tool_lines_.on.back()) && !modes_show(modes, tool_lines_.off.front());

    Handshake handshake;
    handshake.identity =
        fmt::format("Grbl {}{}", version.substr(0, version.find(':')),
                    machine.can_home() ? "" : ", without homing switches, so its origin is where it started");
    handshake.tool_on = tool_on_;
    handshake.origin_advice = origin_advice();
    co_return handshake;
}

Task<Point> GrblArm::read_pose() {
    // Up to 30 reports lie between two offsets, and a damaged one takes two more to set right.
    constexpr int most_reports = 3 * 30;
    for (int report = 0; report <= most_reports; ++report) {
        const Status status = co_await session_.status();
        if (const auto position = session_.machine_position(status)) {
            co_return *position;
        }
    }
    throw ArmFault{FaultKind::wrong_device, "Grbl reports work coordinates without their offset; set $10=1"};
}

Task<GripReading> GrblArm::read_grip() {
    const Status status = co_await session_.status();
    co_return grip_in(status);
}

GripReading GrblArm::grip_in(const Status& status) const {
    if (!settings().grip_sensor) {
        return GripReading::unknown;
    }
    return status.probe_closed == settings().grip_sensor->level ? GripReading::held : GripReading::empty;
}

Task<> GrblArm::seek_home() {
    // Without switches the origin is wherever the controller started, and the operator answers for that.
    if (!session_.settings().can_home()) {
        co_return;
    }
    lock_expected_ = homing_ = true;
    const auto deadline = channel().deadline(session_.settings().longest_homing_seconds());
    co_await session_.send("$H");
    // It answers nothing while it homes, so a report shows the end even if the `ok` is lost.
    while (session_.line_outstanding() && async::Loop::now() < deadline) {
        const auto status = co_await session_.try_status();
        if (status && status->state != State::home) {
            break;
        }
    }
    co_await confirm("$H");
    lock_expected_ = homing_ = false;
}

Task<> GrblArm::travel(Point from, Motion motion) {
    const double speed = settings().speed_mm_s * motion.speed_fraction;
    const std::string jog = jog_line(motion.target, speed);
    const auto deadline =
        channel().deadline(allowance(session_.settings().profile(motion.target - from, speed)));

    co_await session_.send(jog);
    co_await follow_jog(deadline, motion.carrying);
    throw_if_refused(jog);
    for (;;) {
        // Idle is also reported just before a move starts. By the time that a later line has been answered,
        // the jog has certainly begun.
        co_await session_.send("G4 P0");
        co_await session_.catch_up();
        const Status status = co_await session_.status();
        if (status.state != State::jog) {
            co_return;
        }
        co_await follow_jog(deadline, motion.carrying);
    }
}

Task<> GrblArm::follow_jog(async::Instant deadline, bool carrying) {
    constexpr double first_pause_seconds = 0.002;
    const double longest_pause_seconds = async::to_seconds(pose_report_interval);
    for (double pause = first_pause_seconds;; pause = std::min(2 * pause, longest_pause_seconds)) {
        // A report that was held up on its way says nothing about the time at which it is read.
        const bool late = async::Loop::now() > deadline;
        const Status status = co_await session_.status();
        if (status.state != State::jog) {
            co_return;
        }
        if (late) {
            throw overdue();
        }
        if (const auto position = session_.machine_position(status)) {
            listener().pose_changed(*position);
            if (carrying && grip_in(status) == GripReading::empty) {
                co_await check_still_held(*position);
            }
        }
        co_await channel().pause(pause);
    }
}

Task<> GrblArm::switch_tool(bool on) {
    const std::vector<std::string>& lines = tool_lines_.to_switch(on);
    const State state = co_await make_it_listen();
    if (state == State::alarm) {
        // The reset behind the lock has switched the outputs off, so letting go seldom needs to undo it.
        const std::string modes = co_await session_.catch_up();
        if (!on && modes_show(modes, lines.back())) {
            tool_on_ = false;
            co_return;
        }
        co_await run("$X");
    }
    tool_on_ = tool_on_ || on;
    for (const std::string& line : lines) {
        co_await run(line);
    }
    tool_on_ = on;
}

Task<> GrblArm::run(std::string line) {
    co_await session_.send(line);
    co_await confirm(line);
}

/// Ends once the line is known to have run, and any output that it switches shows in the modes.
Task<> GrblArm::confirm(std::string line) {
    for (int attempt = 0; attempt < gcode::most_tries; ++attempt) {
        const std::string modes = co_await session_.catch_up();
        throw_if_refused(line);
        if (modes_show(modes, line)) {
            co_return;
        }
    }
    throw ArmFault{FaultKind::alarm, fmt::format("Grbl did not carry out '{}'; check the cable", line)};
}

void GrblArm::throw_if_refused(std::string_view line) {
    constexpr int beyond_travel = 15;
    if (const int error = session_.error(); error != 0) {
        homing_ = false;
        throw ArmFault{error == beyond_travel ? FaultKind::unreachable : FaultKind::alarm,
                       fmt::format("Grbl refused '{}' with error {}: {}", line, error, explain_error(error))};
    }
}

}  // namespace hanoi::hardware::grbl
