#include "config/sections/simulation.hpp"

#include "config/sections/common.hpp"
#include "config/yaml/keys.hpp"
#include "hardware/injection.hpp"

namespace hanoi::config {
namespace {

hardware::Injection read_fault(const yaml::Value& value) {
    const std::string written = value.word();
    try {
        return hardware::parse_injection(written);
    } catch (const std::invalid_argument&) {
        value.refuse_value(
            "list faults as in [restart@motion:3, late-reply=2@tool:1]; "
            "`hanoi emulate --help` gives them all");
    }
}

std::array<double, 2> read_tilt(const yaml::Value& value) {
    const std::vector<double> angles = value.numbers(2, {-20, 20}, "the angles about x and y");
    return {angles[0], angles[1]};
}

TablePlacement read_table(const yaml::Value& section) {
    TablePlacement table;
    read_keys(section, {
                           {"place",
                            [&](const yaml::Value& value) {
                                yaml::choice(table.place.emplace(), {"nominal", "calibration"})(value);
                            }},
                           {"shift_mm", yaml::into(table.shift_mm, read_point)},
                           {"turn_deg", yaml::number(table.turn_deg, {-180, 180})},
                           {"tilt_deg", yaml::into(table.tilt_deg, read_tilt)},
                       });
    return table;
}

}  // namespace

void read_simulation(const yaml::Value& section, hardware::SimulationSettings& simulation,
                     TablePlacement& table) {
    read_keys(section, {
                           {"speed", yaml::number(simulation.speed, {0, 1'000'000})},
                           {"grip_sensor", yaml::into(simulation.senses_grip, &yaml::Value::flag)},
                           {"faults", yaml::list(simulation.faults, read_fault)},
                           {"table", yaml::into(table, read_table)},
                       });
}

}  // namespace hanoi::config
