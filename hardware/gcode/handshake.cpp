// The part of GcodeArm that gets a controller from an open port, or a restart, to taking orders.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hardware/driving.hpp"
#include "hardware/gcode/gcode_arm.hpp"

namespace hanoi::hardware::gcode {

async::Task<Handshake> GcodeArm::connect() {
    // Opening the port resets many boards, and their boot loaders swallow what they are sent. Others never
    // print a banner, and a slow one is met by the probes, so this wait is not stretched.
    const double boot_seconds = 2.5 * std::min(1.0, settings_.timeout_scale);

    channel_.open();
    awaiting_banner_ = true;
    just_booted_ = configured_ = alarm_untold_ = false;
    last_line_.clear();
    stranger_.reset();
    alarm_.reset();
    expected_pose_.reset();
    start_afresh();

    co_await channel_.wait_for([this] { return just_booted_; },
                               async::Loop::now() + async::from_seconds(boot_seconds));
    awaiting_banner_ = false;
    co_return co_await shake_hands();
}

void GcodeArm::receive(std::string_view line) {
    if (!configured_ && !line.empty()) {
        last_line_ = line;
        if (const auto seen = recognise(line); seen && !stranger_ && seen->driver != settings_.driver) {
            stranger_ = seen;
        }
    }
    hear(line);
}

void GcodeArm::note_restart(std::string_view advice) {
    just_booted_ = true;
    configured_ = alarm_untold_ = false;
    alarm_.reset();
    expected_pose_.reset();
    start_afresh();
    if (!awaiting_banner_) {
        channel_.raise({FaultKind::restarted, fmt::format("{}{}", restart_fault().what(), advice)});
    }
}

async::Task<> GcodeArm::prepare() {
    channel_.throw_trouble();
    if (!configured_) {
        co_await shake_hands();
    }
}

async::Task<Handshake> GcodeArm::shake_hands() {
    for (int attempt = 1;; ++attempt) {
        try {
            co_await await_answer();
            Handshake handshake = co_await configure(just_booted_);
            configured_ = true;
            if (alarm_) {
                handshake.alarm = alarm_->what();
            }
            co_return handshake;
        } catch (const ArmFault& fault) {
            // A banner here is only a boot that took longer than we waited.
            if (fault.kind() != FaultKind::restarted || attempt == most_tries) {
                throw;
            }
        }
    }
}

async::Task<> GcodeArm::await_answer() {
    for (int attempt = 1; attempt <= most_tries; ++attempt) {
        const bool answered = co_await probe(attempt);
        if (answered) {
            stranger_.reset();
            co_return;
        }
        if (stranger_) {
            break;
        }
    }
    throw no_answer();
}

ArmFault GcodeArm::no_answer() const {
    const std::string port = settings_.port.string();
    if (stranger_) {
        const std::string cure =
            stranger_->driver.empty()
                ? "check arm.port and arm.driver, or update the firmware"
                : fmt::format("set arm.driver to {}, or check arm.port", stranger_->driver);
        return {FaultKind::wrong_device, fmt::format("the device on {} is {}, but arm.driver is {}; {}", port,
                                                     stranger_->name, settings_.driver, cure)};
    }
    if (just_booted_) {
        return channel_.silence();
    }
    if (!last_line_.empty()) {
        return {FaultKind::wrong_device,
                fmt::format("the device on {} does not answer as {} does (it said {}); check arm.port, "
                            "arm.driver and arm.baud, which is {}",
                            port, settings_.driver, excerpt(last_line_), settings_.baud)};
    }
    return {
        FaultKind::disconnected,
        fmt::format("no reply from {} at {} baud; check the power, arm.port and arm.baud, and restart the "
                    "controller; some boards are held in reset by DTR and need arm.dtr: {}",
                    port, settings_.baud, !settings_.dtr)};
}

}  // namespace hanoi::hardware::gcode
