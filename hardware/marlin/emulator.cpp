// The emulated Marlin's serial port, its queue of commands and its quick stop.

#include "hardware/marlin/emulator.hpp"

#include <array>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "hardware/marlin/codec.hpp"
#include "hardware/marlin/driver.hpp"
#include "hardware/marlin/emulated_marlin.hpp"

namespace hanoi::hardware::marlin {
namespace {

constexpr std::array<FirmwareVariant, 6> marlin_variants{{
    {"emergency-parser", "M410 acts as it arrives, even on a full queue"},
    {"no-busy", "no keep-alive lines during a long command"},
    {"no-ok-after-resend", "a request to send a line again is not followed by ok"},
    {"soft-endstops", "once homed, targets are silently moved into 0 to 200"},
    {"stock-speeds", "Z moves at 5 mm/s at most, as on a printer"},
    {"unchecked-homing", "homing carries on after M410, where stock Marlin shuts down"},
}};

}  // namespace

constinit const FirmwareModel firmware_model{
    .boot = [](Controller& controller) -> std::unique_ptr<Firmware> {
        return std::make_unique<EmulatedMarlin>(controller);
    },
    .variants = marlin_variants,
    .resets_on_open = true,
    .boot_seconds = 0.5,
};

EmulatedMarlin::EmulatedMarlin(Controller& controller)
    : controller_{controller},
      machine_{controller.machine},
      wiring_{controller, tool_lines(controller.arm)},
      limits_{{300, 300, controller.has_variant("stock-speeds") ? 5.0 : 50.0}, {3000, 3000, 100}} {
    if (controller.has_variant("soft-endstops")) {
        soft_endstops_ = TravelLimits{{0, 0, 0}, {200, 200, 200}};
    }
    machine_.redefine_pose({});
    say("echo:start");
    say("Marlin 2.0.7");
    report_settings();
}

void EmulatedMarlin::say(std::string_view line) const {
    controller_.send(fmt::format("{}\n", line));
}

void EmulatedMarlin::receive(std::string_view bytes) {
    constexpr std::size_t most_unread = 32;
    for (std::string& line : splitter_.feed(bytes)) {
        if (line == quick_stop && !killed_ && controller_.has_variant("emergency-parser")) {
            stop_dead();
        }
        if (unread_.size() < most_unread) {
            unread_.push_back(std::move(line));
        }
    }
    run_commands();
}

void EmulatedMarlin::read_lines() {
    constexpr std::size_t queue_length = 4;
    while (!killed_ && commands_.size() < queue_length && !unread_.empty()) {
        const auto [command, error] = intake_.accept(unread_.front());
        const bool bare_stop = unread_.front() == quick_stop;
        unread_.pop_front();
        if (!error.empty()) {
            unread_.clear();
            say(fmt::format("Error:{}, Last Line: {}", error, intake_.last_number()));
            say(fmt::format("Resend: {}", intake_.last_number() + 1));
            if (!controller_.has_variant("no-ok-after-resend")) {
                say("ok");
            }
        } else if (command == "M112") {
            kill();
        } else if (!command.empty()) {
            if (bare_stop && !controller_.has_variant("emergency-parser")) {
                stop_dead();
            }
            commands_.push_back(command);
        }
    }
}

void EmulatedMarlin::run_commands() {
    for (read_lines(); !killed_ && !commands_.empty(); read_lines()) {
        if (!run_command(commands_.front())) {
            if (!keeping_alive_) {
                keep_alive();
            }
            return;
        }
        commands_.pop_front();
        errand_begun_ = errand_done_ = false;
        keeping_alive_.reset();
        say("ok");
    }
}

void EmulatedMarlin::keep_alive() {
    constexpr std::chrono::seconds interval{2};
    keeping_alive_ = machine_.loop().after(interval, [this] {
        if (!killed_ && !controller_.has_variant("no-busy")) {
            say("echo:busy: processing");
            keep_alive();
        }
    });
}

void EmulatedMarlin::stop_dead() {
    machine_.halt();
    moves_.clear();
    adopt_position();
    if (!commands_.empty() && commands_.front().starts_with("G28") && errand_begun_) {
        if (!controller_.has_variant("unchecked-homing")) {
            kill();
            return;
        }
        // G28 goes on to its next axis.
        errand_begun_ = false;
    }
    discarding_ = machine_.after(discard_seconds, [this] {
        discarding_.reset();
        run_commands();
    });
}

void EmulatedMarlin::kill() {
    killed_ = true;
    machine_.cut_power();
    say("Error:Printer halted. kill() called!");
}

void EmulatedMarlin::raise_alarm() {
    say(fmt::format("echo:endstops hit:  X:{:.2f}", machine_.pose().x));
    stop_dead();
}

void EmulatedMarlin::run_first_move() {
    if (moves_.empty()) {
        return;
    }
    const auto [target, speed] = moves_.front();
    const Trapezoid move = limits_.profile(target - machine_.pose(), speed, acceleration_mm_s2_);
    machine_.move(target, move.speed_mm_s, move.acceleration_mm_s2, [this] {
        moves_.pop_front();
        run_first_move();
        run_commands();
    });
}

Machine::Callback EmulatedMarlin::end_of_errand() {
    errand_begun_ = true;
    return [this] {
        errand_done_ = true;
        run_commands();
    };
}

}  // namespace hanoi::hardware::marlin
