// The emulated Grbl's serial port: real-time bytes, resets and the flow of lines.

#include "hardware/grbl/emulator.hpp"

#include <array>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "hardware/gcode/text.hpp"
#include "hardware/grbl/driver.hpp"
#include "hardware/grbl/emulated_grbl.hpp"

namespace hanoi::hardware::grbl {
namespace {

constexpr std::array<FirmwareVariant, 6> grbl_variants{{
    {"inches", "reports are in inches ($13=1)"},
    {"work-coordinates", "reports are in work coordinates ($10=0), with an offset stored"},
    {"soft-limits", "targets must lie between -200 and 0 ($20=1)"},
    {"no-homing", "there are no switches ($22=0); the machine starts on its origin"},
    {"unlucky-cancel", "every jog cancel meets the end of its jog, which leaves Grbl suspended"},
    {"stock-speeds", "500 mm/min and 10 mm/s2 at most, as freshly flashed"},
}};

/// Without spaces and comments, in capitals.
std::string significant_part(std::string_view line) {
    std::string kept;
    bool in_comment = false;
    for (const char byte : line.substr(0, line.find(';'))) {
        in_comment = in_comment || byte == '(';
        if (!in_comment && byte > ' ') {
            kept += byte >= 'a' && byte <= 'z' ? static_cast<char>(byte - 'a' + 'A') : byte;
        }
        in_comment = in_comment && byte != ')';
    }
    return kept;
}

}  // namespace

constinit const FirmwareModel firmware_model{
    .boot = [](Controller& controller) -> std::unique_ptr<Firmware> {
        return std::make_unique<EmulatedGrbl>(controller);
    },
    .variants = grbl_variants,
    .resets_on_open = true,
    .boot_seconds = 0.5,
};

EmulatedGrbl::EmulatedGrbl(Controller& controller)
    : controller_{controller},
      machine_{controller.machine},
      wiring_{controller, tool_lines(controller.arm)},
      settings_{emulated_settings(controller)},
      planner_{machine_, settings_, [this] { run_lines(); }},
      g54_offset_{controller.has_variant("work-coordinates") ? Point{-10, -20, -30} : Point{}},
      locked_{settings_.can_home()} {
    if (!settings_.can_home() && machine_.tally().motions == 0) {
        machine_.guide_by_hand({});
    }
    machine_.redefine_pose({});
    greet();
}

State EmulatedGrbl::state() const {
    if (homing_) {
        return State::home;
    }
    return locked_ ? State::alarm : planner_.state();
}

void EmulatedGrbl::say(std::string_view line) const {
    controller_.send(fmt::format("{}\r\n", line));
}

void EmulatedGrbl::say_all(const std::vector<std::string>& lines) const {
    for (const std::string& line : lines) {
        say(line);
    }
}

void EmulatedGrbl::greet() const {
    say("\r\nGrbl 1.1h ['$' for help]");
    if (locked_) {
        say("[MSG:'$H'|'$X' to unlock]");
    }
}

void EmulatedGrbl::report_status() {
    say(reporter_.report({state(), machine_.pose(), work_offset(), planner_.feed_mm_min(),
                          planner_.free_places(), wiring_.input("probe")},
                         modes_, settings_));
}

void EmulatedGrbl::receive(std::string_view bytes) {
    constexpr std::size_t buffer_size = 128;
    for (const char byte : bytes) {
        if (static_cast<unsigned char>(byte) > 0x7F || gcode::mentions("?!~\x18", {&byte, 1})) {
            act_at_once(byte);
        } else if (received_.size() < buffer_size) {
            received_ += byte;
        }
    }
    // Only now, so that a cancel sent right behind a jog passes it by, as it can on the real thing.
    run_lines();
}

void EmulatedGrbl::act_at_once(char byte) {
    const std::string_view command{&byte, 1};
    if (command == soft_reset) {
        reset();
    } else if (deaf_ || homing_) {
        status_owed_ = status_owed_ || command == status_request;
    } else if (command == status_request) {
        report_status();
    } else if (command == cycle_start) {
        suspended_ = false;
        planner_.resume();
    } else if ((command == feed_hold && !locked_) || (command == jog_cancel && state() == State::jog)) {
        suspended_ = state() == State::jog && controller_.has_variant("unlucky-cancel");
        planner_.hold();
    }
}

void EmulatedGrbl::reset() {
    if (state() != State::idle && state() != State::hold && state() != State::alarm) {
        say(homing_ ? "ALARM:6" : "ALARM:3");
        locked_ = true;
    }
    planner_.abort();
    machine_.cut_power();
    if (std::exchange(line_, std::nullopt)) {
        say("ok");
    }
    received_.clear();
    dwelling_.reset();
    errand_ = Errand::none;
    homing_ = status_owed_ = deaf_ = suspended_ = false;
    modes_ = {};
    reporter_ = {};
    greet();
}

void EmulatedGrbl::trip_limit(int code) {
    planner_.abort();
    machine_.cut_power();
    homing_ = false;
    locked_ = deaf_ = true;
    say(fmt::format("ALARM:{}", code));
    say("[MSG:Reset to continue]");
}

void EmulatedGrbl::run_lines() {
    while (!deaf_ && !suspended_ && state() != State::hold && state() != State::slowing) {
        if (!line_) {
            const std::size_t end = received_.find_first_of("\r\n");
            if (end == std::string::npos) {
                return;
            }
            line_ = significant_part(std::string_view{received_}.substr(0, end));
            received_.erase(0, end + 1);
        }
        const Outcome outcome = errand_ == Errand::running ? std::nullopt : run_line(*line_);
        if (!outcome) {
            return;
        }
        line_.reset();
        errand_ = Errand::none;
        say(*outcome == 0 ? "ok" : fmt::format("error:{}", *outcome));
    }
}

Machine::Callback EmulatedGrbl::end_of_errand() {
    errand_ = Errand::running;
    return [this] {
        errand_ = Errand::done;
        run_lines();
    };
}

}  // namespace hanoi::hardware::grbl
