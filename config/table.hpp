#pragma once

#include "config/config.hpp"

// Both lay out config.board as `simulation.table` says, for config.arm.driver, and may read the calibration.
// They throw std::invalid_argument.
namespace hanoi::config {

/// By default at the driver's nominal place, so that a wrong calibration misses it.
[[nodiscard]] hardware::TableSettings simulated_table(const Config& config);

/// By default where the calibration says, if there is a configuration file and its calibration exists.
[[nodiscard]] hardware::TableSettings emulator_table(const Config& config);

}  // namespace hanoi::config
