#include "hardware/dobot/magician.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "hardware/dobot/driver.hpp"
#include "hardware/dobot/setup.hpp"
#include "hardware/driving.hpp"

namespace hanoi::hardware::dobot {

Magician::Magician(async::Loop& loop, const ArmSettings& arm, ArmListener& listener)
    : loop_{loop},
      arm_{arm},
      reach_{driver.reach(arm)},
      listener_{listener},
      channel_{loop, arm_, [&listener] { listener.trouble_noticed(); }} {}

Capabilities Magician::capabilities() const {
    Capabilities capabilities = driver.capabilities(arm_);
    // While an alarm stands, homing is the only motion that the firmware runs.
    capabilities.rises_unhomed = health_.awaiting_homing().empty();
    capabilities.hand_guided = has_teach_trigger_;
    return capabilities;
}

async::Task<Handshake> Magician::connect() {
    channel_.open();
    restart_untold_ = hand_guiding_ = false;
    const Params version = co_await channel_.ask(read_request(Command::version));
    Handshake handshake = co_await set_up();
    handshake.identity =
        fmt::format("Dobot Magician {}.{}.{}", version.u8_at(0), version.u8_at(1), version.u8_at(2));
    const Alarms standing = co_await health_.read_alarms();
    if (standing.empty()) {
        co_await start_queue();
    }
    co_return handshake;
}

/// Brings the arm from any state to ours, and gives the alarms and the tool as it found them.
async::Task<Handshake> Magician::set_up() {
    set_up_ = queue_running_ = homed_ = teach_trigger_stuck_ = false;
    verified_at_ = {};
    co_await queue_.drop();
    Handshake found;
    const Alarms earlier = co_await health_.read_alarms();
    if (!earlier.empty()) {
        found.alarm = describe_alarms(earlier);
    }

    // Firmware meets a command that it lacks with silence and an alarm, so these come before the clearing.
    const auto tool = co_await channel_.probe(read_request(tool_command(arm_)));
    found.tool_on = tool && tool->u8_at(0) != 0 && tool->u8_at(1) != 0;
    const std::vector teaching{teach_mode_request(), teach_request(hand_guiding_),
                               read_request(Command::teach_triggered)};
    has_teach_trigger_ = co_await answers_all(teaching);
    // This check never runs: the queue is stopped, and is cleared before it starts.
    const std::vector step_checking{lost_step_threshold_request(), queue_request(Command::lost_step_check)};
    checks_lost_steps_ = co_await answers_all(step_checking);
    co_await health_.start_afresh();

    const std::vector<Frame> requests = settings_requests(arm_);
    for (const Frame& request : requests) {
        co_await channel_.ask(request);
    }
    speed_fraction_ = 1;
    co_await read_pose();
    set_up_ = true;
    co_return found;
}

async::Task<bool> Magician::answers_all(std::vector<Frame> requests) {
    for (const Frame& request : requests) {
        const auto answer = co_await channel_.probe(request);
        if (!answer) {
            co_return false;
        }
    }
    co_return true;
}

async::Task<> Magician::begin_operation() {
    if (std::exchange(restart_untold_, false)) {
        throw restart_fault();
    }
    if (!set_up_) {
        co_await set_up();
    }
}

/// A restart is thrown once. The operation after that sends the settings again.
void Magician::report_restart() {
    if (health_.restarted()) {
        set_up_ = false;
        throw restart_fault();
    }
}

async::Task<> Magician::check_alarms(bool homing) {
    Alarms alarms = co_await health_.read_alarms();
    report_restart();
    // Homing seeks a limit on purpose.
    std::erase_if(alarms, [&](std::size_t code) {
        return health_.awaiting_homing().contains(code) ||
               (homing && needs_homing(code) && code < alarm::lost_steps);
    });
    if (!alarms.empty()) {
        homed_ = homed_ && alarm_fault(alarms).kind() != FaultKind::position_lost;
        throw alarm_fault(alarms);
    }
}

async::Task<> Magician::read_pose() {
    const Params reply = co_await channel_.ask(read_request(Command::pose));
    const Point pose = reply.point_at(0);
    if (!std::isfinite(pose.x + pose.y + pose.z)) {
        throw ArmFault{FaultKind::disconnected,
                       "the arm reports a pose that is no number; switch it off and on"};
    }
    pose_ = pose;
}

async::Task<Point> Magician::inspect() {
    co_await begin_operation();
    co_await health_.read_clock();
    co_await check_alarms();
    if (hand_guiding_ && has_teach_trigger_) {
        co_await notice_hand_guiding();
    }
    co_await read_pose();
    co_return pose_;
}

async::Task<> Magician::allow_hand_guiding(bool allowed) {
    hand_guiding_ = allowed;
    co_await begin_operation();
    if (has_teach_trigger_) {
        co_await channel_.ask(teach_request(allowed));
    }
}

async::Task<> Magician::notice_hand_guiding() {
    const bool triggered = co_await read_teach_trigger();
    teach_trigger_stuck_ = teach_trigger_stuck_ && triggered;
    if (!triggered || teach_trigger_stuck_) {
        co_return;
    }
    co_await read_pose();
    listener_.guided_to(pose_);
    // Nobody knows whether reading the trigger resets it, so it is switched off and on, and read again.
    teach_trigger_stuck_ = true;
    co_await channel_.ask(teach_request(false));
    co_await channel_.ask(teach_request(true));
    teach_trigger_stuck_ = co_await read_teach_trigger();
}

async::Task<bool> Magician::read_teach_trigger() {
    const Params reply = co_await channel_.ask(read_request(Command::teach_triggered));
    co_return reply.u8_at(0) != 0;
}

async::Task<> Magician::set_tool(ToolAction action) {
    co_await begin_operation();
    verified_at_ = {};
    co_await channel_.ask(tool_request(arm_, action));
}

async::Task<GripReading> Magician::sense_grip() {
    const auto pin = sensor_pin(arm_);
    if (!pin) {
        co_return GripReading::unknown;
    }
    co_await begin_operation();
    const Frame request = read_request(Command::digital_input, Params{}.u8({*pin}));
    const Params reply = co_await channel_.ask(request);
    if ((reply.u8_at(1) != 0) == arm_.grip_sensor->level) {
        co_return GripReading::held;
    }
    // A restart empties the tool too, and calls for more than a second try.
    co_await health_.read_alarms();
    report_restart();
    co_return GripReading::empty;
}

void Magician::halt() noexcept {
    channel_.send(write_request(Command::queue_force_stop));
    queue_running_ = false;
    verified_at_ = {};
}

async::Task<> Magician::settle() {
    constexpr double at_rest_mm = 0.01;
    queue_running_ = false;
    co_await queue_.drop();
    co_await read_pose();
    const async::Instant deadline = channel_.deadline_in(3);
    for (bool at_rest = false; !at_rest;) {
        const bool overdue = async::Loop::now() > deadline;
        const Point before = pose_;
        co_await loop_.sleep(pose_report_interval / 2);
        co_await read_pose();
        listener_.pose_changed(pose_);
        at_rest = distance(pose_, before) < (overdue ? capabilities().pose_tolerance_mm : at_rest_mm);
        if (!at_rest && overdue) {
            throw ArmFault{FaultKind::position_lost, "the arm did not halt when told to; switch it off"};
        }
    }
    co_await health_.read_clock();
    co_await health_.read_alarms();
    if (set_up_ && health_.restarted()) {
        set_up_ = false;
        restart_untold_ = true;
        listener_.trouble_noticed();
    }
}

async::Task<> Magician::clear_alarms() {
    co_await begin_operation();
    co_await health_.read_alarms();
    report_restart();
    co_await health_.clear_alarms();
    report_restart();
}

}  // namespace hanoi::hardware::dobot
