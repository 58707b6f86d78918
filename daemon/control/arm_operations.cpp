// What an ArmChannel can be asked. Each operation belongs to the channel, so its caller may go away.
#include <algorithm>
#include <utility>

#include "daemon/control/arm_channel.hpp"

namespace hanoi::daemon {
namespace {

async::Task<> throw_fault(hardware::ArmFault fault) {
    throw hardware::ArmFault{fault};
    co_return;
}

}  // namespace

async::Task<hardware::Point> ArmChannel::measure() {
    co_await perform([this] { return read_pose(); });
    if (!pose_) {
        throw protocol::Refusal{protocol::Code::offline, "the link to the arm dropped; see 'status'"};
    }
    co_return *pose_;
}

async::Task<hardware::GripReading> ArmChannel::sense_grip() {
    co_await perform([this] { return read_grip(); });
    co_return grip_;
}

async::Task<> ArmChannel::move_to(hardware::Motion motion) {
    return perform([this, motion] { return track_motion(arm_->move_to(motion)); });
}

async::Task<> ArmChannel::home() {
    return perform([this] { return track_motion(arm_->home()); });
}

async::Task<> ArmChannel::switch_tool(hardware::ToolAction action) {
    return perform([this, action] { return switch_and_dwell(action); });
}

async::Task<> ArmChannel::let_go() {
    return perform([this] { return release_and_rest(); });
}

async::Task<> ArmChannel::allow_hand_guiding(bool allowed) {
    return perform([this, allowed] { return arm_->allow_hand_guiding(allowed); });
}

async::Task<> ArmChannel::clear_alarms() {
    return perform([this] { return clear_and_check(); });
}

async::Task<> ArmChannel::raise(hardware::ArmFault fault) {
    return perform([fault] { return throw_fault(fault); });
}

async::Task<> ArmChannel::read_pose() {
    const hardware::Point pose = co_await arm_->inspect();
    standing_alarm_.reset();
    if (halted_at_) {
        strayed_mm_ = std::max(strayed_mm_, distance(pose, *halted_at_));
    }
    pose_changed(pose);
}

async::Task<> ArmChannel::read_grip() {
    grip_ = co_await arm_->sense_grip();
}

/// An alarm is a fault once. Were it one at every check, `reset` could never lead on to the `home` that cures
/// it.
async::Task<> ArmChannel::check_on_arm(bool new_alarm_is_fault) {
    try {
        co_await read_pose();
    } catch (const hardware::ArmFault& fault) {
        if (fault.kind() != hardware::FaultKind::alarm &&
            fault.kind() != hardware::FaultKind::position_lost) {
            throw;
        }
        const bool is_new = std::exchange(standing_alarm_, fault.what()) != fault.what();
        if (is_new && new_alarm_is_fault) {
            throw;
        }
    }
}

async::Task<> ArmChannel::clear_and_check() {
    co_await arm_->clear_alarms();
    co_await check_on_arm(false);
}

async::Task<> ArmChannel::track_motion(async::Task<> motion) {
    halted_at_.reset();
    strayed_mm_ = 0;
    in_motion_ = true;
    co_await motion;
    in_motion_ = false;
}

async::Task<> ArmChannel::switch_and_dwell(hardware::ToolAction action) {
    // Until a switch is seen through, the tool may be gripping.
    last_tool_action_ = hardware::ToolAction::grip;
    co_await arm_->set_tool(action);
    if (action != hardware::ToolAction::rest) {
        co_await loop_.sleep(dwell_);
    }
    last_tool_action_ = action;
}

async::Task<> ArmChannel::release_and_rest() {
    co_await switch_and_dwell(hardware::ToolAction::release);
    co_await switch_and_dwell(hardware::ToolAction::rest);
}

}  // namespace hanoi::daemon
