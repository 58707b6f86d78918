#include "hardware/dobot/emulated_magician.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "hardware/dobot/kinematics.hpp"
#include "hardware/dobot/setup.hpp"

namespace hanoi::hardware::dobot {
namespace {

constexpr std::array magician_variants{
    FirmwareVariant{"stalled-index", "a refused move blocks the queue until it is force-stopped"},
    FirmwareVariant{"index-restarts", "clearing the queue numbers commands from 1 again"},
    FirmwareVariant{"early-index", "the index shows a command that is still running"},
    FirmwareVariant{"wild-index", "the index is near 2^64 during a move"},
    FirmwareVariant{"no-free-space", "id 247 is not answered"},
    FirmwareVariant{"long-replies", "the version and the alarms have more bytes"},
    FirmwareVariant{"no-lost-step-check", "ids 170 and 171 are unknown"},
    FirmwareVariant{"threshold-only", "id 170 is known, but 171 is not"},
    FirmwareVariant{"no-uptime", "id 4 is unknown"},
    FirmwareVariant{"no-teaching", "ids 40 to 42 are unknown"},
    FirmwareVariant{"no-tool-read", "ids 62 and 63 cannot be read"},
    FirmwareVariant{"no-home-read", "id 30 cannot be read"},
    FirmwareVariant{"fixed-home", "a new home pose is acknowledged and ignored"},
    FirmwareVariant{"moves-in-alarm", "moves run while an alarm is set"},
    FirmwareVariant{"unsettled-pose", "the first poses after a move are 1 mm off"},
    FirmwareVariant{"homing-alarm", "homing leaves alarm 0x41 set"},
    FirmwareVariant{"at-limit", "it starts at a joint limit, whose alarm stays until it is homed"},
    FirmwareVariant{"limit-ends", "it starts at a joint limit, whose alarm ends when it is moved by hand"},
    FirmwareVariant{"bad-home", "an earlier program left a home pose inside the base"},
    FirmwareVariant{"sticky-trigger", "the hand-guiding trigger stays set once it has fired"},
    FirmwareVariant{"slow-seal", "a grip takes 0.25 s to hold"},
};

constexpr std::size_t rear_arm_at_limit = alarm::at_limit + 2;

/// Slow, so that a driver that forgets its settings shows.
std::map<Command, Params> settings_at_boot(bool bad_home) {
    const Point home = bad_home ? Point{60, 0, -100} : factory_home;
    return {
        {Command::home_pose, Params{}.point(home).f32({0})},
        {Command::teach_mode, Params{}.u8({0})},
        {Command::teach_enabled, Params{}.u8({0})},
        {Command::tool_offset, Params{}.f32({59.7, 0, 0})},
        {Command::suction_cup, Params{}.u8({0, 0})},
        {Command::gripper, Params{}.u8({0, 0})},
        {Command::joint_speeds, Params{}.f32({50, 50, 50, 50, 50, 50, 50, 50})},
        {Command::line_speeds, Params{}.f32({50, 50, 50, 50})},
        {Command::jump_heights, Params{}.f32({20, 100})},
        {Command::speed_ratios, Params{}.f32({50, 50})},
        {Command::pin_function, Params{}.u8({0, 0})},
        {Command::lost_step_threshold, Params{}.f32({5})},
    };
}

}  // namespace

const FirmwareModel magician_model{
    .boot = [](Controller& controller) -> std::unique_ptr<Firmware> {
        return std::make_unique<EmulatedMagician>(controller);
    },
    .variants = magician_variants,
    .boot_seconds = 2,
};

EmulatedMagician::EmulatedMagician(Controller& controller)
    : controller_{controller},
      machine_{controller.machine},
      settings_{settings_at_boot(controller.has_variant("bad-home"))},
      at_limit_{controller.has_variant("at-limit") || controller.has_variant("limit-ends")} {
    machine_.adopt_true_pose();
    if (at_limit_) {
        alarms_.insert(rear_arm_at_limit);
    }
}

void EmulatedMagician::receive(std::string_view bytes) {
    decoder_.feed(bytes);
    while (const auto request = decoder_.next()) {
        if (const auto reply = answer(*request)) {
            controller_.send(encode({request->command, request->access, *reply}));
        }
    }
}

std::optional<Params> EmulatedMagician::answer(const Frame& request) {
    if (!knows(request) || !well_formed(request)) {
        alarms_.insert(alarm::undefined_command);
        return std::nullopt;
    }
    switch (request.access) {
        case Access::read: return read(request);
        case Access::write: return write(request);
        default: return enqueue(request);
    }
}

bool EmulatedMagician::knows(const Frame& request) const {
    const auto unless = [this](const char* variant) { return !controller_.has_variant(variant); };
    switch (request.command) {
        case Command::lost_step_threshold: return unless("no-lost-step-check");
        case Command::lost_step_check: return unless("no-lost-step-check") && unless("threshold-only");
        case Command::uptime: return unless("no-uptime");
        case Command::teach_mode:
        case Command::teach_enabled:
        case Command::teach_triggered: return unless("no-teaching");
        case Command::suction_cup:
        case Command::gripper: return request.access != Access::read || unless("no-tool-read");
        case Command::home_pose: return request.access != Access::read || unless("no-home-read");
        default: return true;
    }
}

bool EmulatedMagician::well_formed(const Frame& request) const {
    const std::size_t size = request.params.bytes().size();
    if (const auto setting = settings_.find(request.command); setting != settings_.end()) {
        return request.access == Access::read || size == setting->second.bytes().size();
    }
    switch (request.command) {
        case Command::move: return size == 17;
        case Command::wait: return size == 4;
        case Command::digital_input: return size == 1;
        default: return true;
    }
}

std::optional<Params> EmulatedMagician::read(const Frame& request) {
    if (const auto setting = settings_.find(request.command); setting != settings_.end()) {
        return setting->second;
    }
    const bool long_reply = controller_.has_variant("long-replies");
    switch (request.command) {
        case Command::serial_number: return Params{"EMULATED"};
        case Command::device_name: return Params{"Dobot Magician"};
        case Command::version: return Params{std::string{3, 7, 0} + std::string(long_reply ? 11 : 0, '\1')};
        case Command::uptime:
            return Params{}.u32(
                static_cast<std::uint32_t>((async::Loop::now() - booted_) / std::chrono::milliseconds{1}));
        case Command::pose: return pose_reply();
        case Command::alarms: return encode_alarms(alarms_, long_reply ? 32 : 16);
        case Command::teach_triggered: return Params{}.u8({teach_triggered_});
        case Command::digital_input: return input_reply(request.params.u8_at(0));
        case Command::queue_index: return Params{}.u64(shown_index());
        case Command::queue_space:
            if (controller_.has_variant("no-free-space")) {
                return std::nullopt;
            }
            return Params{}.u32(static_cast<std::uint32_t>(queue_depth - queue_.size()));
        default: return std::nullopt;
    }
}

std::optional<Params> EmulatedMagician::write(const Frame& request) {
    switch (request.command) {
        case Command::alarms: clear_alarms(); break;
        case Command::misprinted_clear: break;
        case Command::teach_enabled: teach_triggered_ &= controller_.has_variant("sticky-trigger"); break;
        case Command::suction_cup:
        case Command::gripper: switch_tool(request); break;
        case Command::lost_step_check: check_lost_steps(); break;
        case Command::queue_start:
            started_ = true;
            run_queue();
            break;
        case Command::queue_stop: started_ = false; break;
        case Command::queue_force_stop: force_stop(); break;
        case Command::queue_clear: clear_queue(); break;
        default:
            if (!settings_.contains(request.command)) {
                return std::nullopt;
            }
    }
    const bool ignored = request.command == Command::home_pose && controller_.has_variant("fixed-home");
    if (settings_.contains(request.command) && !ignored) {
        settings_[request.command] = request.params;
    }
    return Params{};
}

Params EmulatedMagician::pose_reply() {
    Point pose = machine_.pose();
    if (unsettled_readings_ > 0) {
        --unsettled_readings_;
        pose.z += 1;
    }
    const Joints joints = joints_at(pose, tool_offset()).value_or(Joints{});
    return Params{}.point(pose).f32({0, joints.base, joints.rear_arm, joints.forearm, -joints.base});
}

/// The sensor reads only on the configured pin, once that has been made an input.
Params EmulatedMagician::input_reply(std::uint8_t pin) const {
    const bool wired =
        sensor_pin(controller_.arm) == pin && settings_.at(Command::pin_function).u8_at(0) == pin;
    return Params{}.u8({pin, wired && machine_.holding() == controller_.arm.grip_sensor->level});
}

std::uint64_t EmulatedMagician::shown_index() const {
    if (machine_.moving() && controller_.has_variant("wild-index")) {
        return std::numeric_limits<std::uint64_t>::max() - last_finished_;
    }
    return running_ && controller_.has_variant("early-index") ? *running_ : last_finished_;
}

void EmulatedMagician::switch_tool(const Frame& request) {
    constexpr double slow_seal_seconds = 0.25;
    if (request.command != tool_command(controller_.arm)) {
        return;
    }
    sealing_.reset();
    const bool powered = request.params.u8_at(0) != 0;
    const bool on = powered && request.params.u8_at(1) != 0;
    if (on && controller_.has_variant("slow-seal")) {
        sealing_ = machine_.after(slow_seal_seconds, [this] { machine_.set_tool(true); });
    } else if (powered || machine_.tool_on()) {
        machine_.set_tool(on);
    }
}

void EmulatedMagician::clear_alarms() {
    alarms_ = at_limit_ ? Alarms{rear_arm_at_limit} : Alarms{};
}

/// A motor that met something has slipped, though the table does not model by how much.
void EmulatedMagician::check_lost_steps() {
    const Joints counted = joints_at(machine_.pose(), tool_offset()).value_or(Joints{});
    const Joints measured = joints_at(machine_.true_pose(), tool_offset()).value_or(Joints{});
    const std::array errors{counted.base - measured.base, counted.rear_arm - measured.rear_arm,
                            counted.forearm - measured.forearm};
    for (std::size_t joint = 0; joint < errors.size(); ++joint) {
        if (std::abs(errors[joint]) > settings_.at(Command::lost_step_threshold).f32_at(0)) {
            alarms_.insert(alarm::lost_steps + joint);
        }
    }
    if (machine_.has_collided()) {
        alarms_.insert(alarm::lost_steps);
    }
}

void EmulatedMagician::raise_alarm() {
    const bool cut_short = machine_.moving();
    machine_.halt();
    if (cut_short) {
        refuse(alarm::path_past_limit);
    } else {
        alarms_.insert(alarm::overspeed);
    }
}

void EmulatedMagician::moved_by_hand() {
    machine_.adopt_true_pose();
    if (controller_.has_variant("limit-ends")) {
        at_limit_ = false;
        alarms_.erase(rear_arm_at_limit);
    }
    teach_triggered_ = settings_.at(Command::teach_enabled).u8_at(0) != 0;
}

}  // namespace hanoi::hardware::dobot
