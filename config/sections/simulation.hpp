#pragma once

#include "config/config.hpp"
#include "config/yaml/value.hpp"

namespace hanoi::config {

void read_simulation(const yaml::Value& section, hardware::SimulationSettings& simulation,
                     TablePlacement& table);

}  // namespace hanoi::config
