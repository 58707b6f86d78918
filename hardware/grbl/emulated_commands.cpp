// What the emulated Grbl does with a line.

#include <utility>

#include "hardware/grbl/driver.hpp"
#include "hardware/grbl/emulated_grbl.hpp"
#include "hardware/words.hpp"

namespace hanoi::hardware::grbl {

EmulatedGrbl::Outcome EmulatedGrbl::run_line(std::string_view line) {
    constexpr std::size_t longest_line = 79;
    if (line.size() > longest_line) {
        return 11;
    }
    if (line.empty()) {
        return 0;
    }
    if (line.starts_with('$')) {
        return run_system_command(line.substr(1));
    }
    return state() == State::alarm || state() == State::jog ? 9 : run_gcode(line);
}

EmulatedGrbl::Outcome EmulatedGrbl::run_system_command(std::string_view command) {
    if (command.starts_with("J=")) {
        return run_jog(gcode::Block{command.substr(2)});
    }
    if (command == "G") {
        say(modes_.report());
    } else if (command == "X") {
        if (std::exchange(locked_, false)) {
            say("[MSG:Caution: Unlocked]");
        }
    } else if (planner_.state() != State::idle) {
        return 8;
    } else if (command == "H") {
        return run_homing();
    } else if (command == "$") {
        say_all(list_settings(settings_));
    } else if (command == "#") {
        say_all(list_offsets(g54_offset_, modes_.g92_offset));
    } else if (command == "I") {
        say_all({"[VER:1.1h.20190830:]", "[OPT:V,15,128]"});
    } else if (command == "N") {
        say_all({"$N0=", "$N1="});
    } else {
        return change_setting(command);
    }
    return 0;
}

EmulatedGrbl::Outcome EmulatedGrbl::change_setting(std::string_view assignment) {
    const auto [name, text] = split_at(assignment, '=');
    const auto number = parse_number<int>(name);
    const auto value = parse_number<double>(text.value_or(""));
    if (!number || !value) {
        return 2;
    }
    if (!settings_.values.contains(*number)) {
        return 3;
    }
    if (*value < 0) {
        return 4;
    }
    if (*number == 20 && *value != 0 && !settings_.can_home()) {
        return 10;
    }
    settings_.values[*number] = *value;
    if (*number == 13) {
        reporter_.offset_changed();
    }
    return 0;
}

EmulatedGrbl::Outcome EmulatedGrbl::run_homing() {
    constexpr double homing_seconds = 4;
    if (!settings_.can_home()) {
        return 5;
    }
    if (errand_ == Errand::none) {
        homing_ = true;
        machine_.home(driver.home(controller_.arm), homing_seconds, end_of_errand());
        return std::nullopt;
    }
    if (std::exchange(status_owed_, false)) {
        report_status();
    }
    homing_ = locked_ = false;
    return 0;
}

EmulatedGrbl::Outcome EmulatedGrbl::run_jog(const gcode::Block& block) {
    if (state() != State::idle && state() != State::jog) {
        return 8;
    }
    if (const int error = Modes{}.error_in(block)) {
        return error;
    }
    const Modes modes = modes_.after(block);
    if (!block.value('F') || modes.feed_mm_min == 0) {
        return 22;
    }
    const Point target = target_of(block, modes);
    if (beyond_soft_limits(target)) {
        return 15;
    }
    if (planner_.free_places() == 0) {
        return std::nullopt;
    }
    planner_.add(target, modes.feed_mm_min, true);
    return 0;
}

EmulatedGrbl::Outcome EmulatedGrbl::run_gcode(std::string_view line) {
    const gcode::Block block{line};
    if (const int error = modes_.error_in(block)) {
        return error;
    }
    const bool needs_rest = block.has('G', 4) || block.value('M');
    if ((needs_rest && state() != State::idle) || planner_.free_places() == 0) {
        return std::nullopt;
    }
    if (block.has('G', 4) && *block.value('P') > 0 && errand_ == Errand::none) {
        dwelling_ = machine_.after(*block.value('P'), end_of_errand());
        return std::nullopt;
    }
    modes_ = modes_.after(block);
    if (block.value('M')) {
        reporter_.outputs_changed();
        wiring_.obey(line);
    }
    if (!is_move(block)) {
        set_offsets(block);
        return 0;
    }
    const Point target = target_of(block, modes_);
    if (beyond_soft_limits(target)) {
        trip_limit(2);
        return std::nullopt;
    }
    planner_.add(target, modes_.motion == 1 ? modes_.feed_mm_min : settings_.value(110), false);
    return 0;
}

void EmulatedGrbl::set_offsets(const gcode::Block& block) {
    const Point in_g54 = planner_.end_point() - g54_offset_;
    if (block.has('G', 10)) {
        g54_offset_ = block.point(g54_offset_, {}, modes_.mm_per_unit());
    } else if (block.has('G', 92)) {
        modes_.g92_offset = block.point(modes_.g92_offset, in_g54, -modes_.mm_per_unit());
    } else {
        return;
    }
    reporter_.offset_changed();
}

Point EmulatedGrbl::target_of(const gcode::Block& block, const Modes& modes) const {
    const Point here = planner_.end_point();
    const Point origin = modes.relative ? here : work_offset();
    return block.point(here, block.has('G', 53) ? Point{} : origin, modes.mm_per_unit());
}

bool EmulatedGrbl::beyond_soft_limits(Point target) const {
    const TravelLimits space{Point{} - settings_.travel_mm(), {}};
    return settings_.has_soft_limits() && !Reach{}.within(space).contains(target);
}

}  // namespace hanoi::hardware::grbl
