// The emulated uArm's serial port: real-time bytes, tags and the order of its answers.

#include "hardware/uarm/emulator.hpp"

#include <array>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "hardware/uarm/emulated_swift.hpp"
#include "hardware/words.hpp"

namespace hanoi::hardware::uarm {
namespace {

constexpr std::array<FirmwareVariant, 4> swift_variants{{
    {"dead-sensor", "the pump always reports that it is off"},
    {"no-power", "only the USB cable is plugged in"},
    {"laser-mode", "the work mode is the laser's"},
    {"version-3", "it calls itself 3.2.0"},
}};

}  // namespace

constinit const FirmwareModel firmware_model{
    .boot = [](Controller& controller) -> std::unique_ptr<Firmware> {
        return std::make_unique<EmulatedSwift>(controller);
    },
    .variants = swift_variants,
    .resets_on_open = true,
    .boot_seconds = 0.5,
};

EmulatedSwift::EmulatedSwift(Controller& controller) : controller_{controller}, machine_{controller.machine} {
    machine_.adopt_true_pose();
    for (const std::string_view line :
         {"angle offset:0.0000\r", "device name : SwiftPro\r", "soft ver : V4.10.0\r", "api ver : V4.0.5\r",
          "work mode : 0\r", "@1"}) {
        say(line);
    }
    if (!controller.has_variant("no-power")) {
        say("@5 V1");
    }
}

void EmulatedSwift::say(std::string_view line) const {
    controller_.send(fmt::format("{}\n", line));
}

void EmulatedSwift::receive(std::string_view bytes) {
    constexpr std::size_t most_unread = 20;
    for (const char& byte : bytes) {
        if (gcode::mentions("?!~\x18", {&byte, 1})) {
            act_at_once(byte);
        } else if (auto lines = splitter_.feed({&byte, 1}); !lines.empty() && unread_.size() < most_unread) {
            unread_.push_back(std::move(lines.front()));
        }
    }
    run_lines();
}

void EmulatedSwift::act_at_once(char byte) {
    if (byte == '?') {
        report_status();
    } else if (byte == '!') {
        say("ok @9 V0");
        holding_still_ = !locked_;
        machine_.halt();
    } else if (byte == '~') {
        say("ok");
        if (std::exchange(holding_still_, false)) {
            run_first_move();
        }
    } else {
        say("ok");
        if (!moves_.empty() && moves_.back().straight && !withheld_.empty()) {
            withheld_.back() = split_at(withheld_.back(), ' ').first;
        }
        drop_motion();
        machine_.adopt_true_pose();
        locked_ = false;
    }
}

void EmulatedSwift::report_status() const {
    const std::string_view active = holding_still_ ? "Hold" : "Run";
    const std::string_view resting = locked_ ? "Alarm" : "Idle";
    // The real figures are in motor units, and mean nothing to a host either.
    const Point motors = machine_.pose() * 0.01;
    say(fmt::format("<{0},MPos:{1:.3f},{2:.3f},{3:.3f},WPos:{1:.3f},{2:.3f},{3:.3f}>\r",
                    holding_still_ || !moves_.empty() ? active : resting, motors.x, motors.y, motors.z));
}

void EmulatedSwift::drop_motion() {
    machine_.halt();
    moves_.clear();
    unread_.clear();
    splitter_ = {};
    holding_still_ = false;
}

void EmulatedSwift::raise_alarm() {
    drop_motion();
    locked_ = true;
    say("ALARM: Abort during cycle\r");
    say("['$H'|'$X' to unlock]\r");
}

void EmulatedSwift::run_first_move() {
    constexpr double mm_s_per_unit = 3;
    constexpr double acceleration_mm_s2 = 400;
    if (!moves_.empty()) {
        machine_.move(moves_.front().target, moves_.front().feed * mm_s_per_unit, acceleration_mm_s2, [this] {
            moves_.pop_front();
            run_first_move();
            run_lines();
        });
    }
}

void EmulatedSwift::run_lines() {
    while (!unread_.empty() && (moves_.empty() ? !holding_still_ : !moves_.back().straight)) {
        const std::string line = std::move(unread_.front());
        unread_.pop_front();
        run_line(line);
    }
    release_answers();
}

void EmulatedSwift::run_line(std::string_view line) {
    std::string tag;
    if (line.starts_with('#')) {
        const auto [digits, command] = split_at(line.substr(1), ' ');
        tag = fmt::format("${} ", digits);
        line = command.value_or("");
    }
    const gcode::Block block{line};
    if (line == "$X") {
        if (std::exchange(locked_, false)) {
            say("[Caution: Unlocked]\r");
        }
        say("ok\r");
    } else if (line.starts_with('P')) {
        say((block.has('P', 2231) ? debug_text() : "") + tag + answer_query(block));
    } else if (line.starts_with('G')) {
        withheld_.emplace_back(trim(tag + run_move(block)));
    } else if (line.starts_with('M')) {
        withheld_.push_back(tag + run_m_command(block));
    }
}

void EmulatedSwift::release_answers() {
    if (moves_.empty() && !locked_ && !holding_still_) {
        for (const std::string& answer : std::exchange(withheld_, {})) {
            say(answer);
        }
    }
}

}  // namespace hanoi::hardware::uarm
