#pragma once

#include <cstddef>
#include <filesystem>

#include "calibration/rig.hpp"
#include "config/config.hpp"

// Every write is atomic and synced, and so blocks. Earlier versions of FILE are FILE.v1, FILE.v2 and so on,
// with the newest last. A path that cannot be used is a std::invalid_argument, and a failed write a
// std::system_error; the calibration in force is then as it was.
namespace hanoi::config {

inline constexpr std::size_t versions_kept = 10;

/// Replaces config.calibration_file, and keeps what was in force for roll_back_calibration().
void save_calibration(const Config& config, const calibration::Calibration& calibration);

/// Writes to any file but the configuration, keeping what it held as an earlier version.
void write_calibration(const Config& config, const std::filesystem::path& file,
                       const calibration::Calibration& calibration);

/// Puts the newest earlier version back, if there is one and it makes a rig that works.
/// The one that it replaces is left as FILE.undone, which has earlier versions of its own.
[[nodiscard]] calibration::Rig roll_back_calibration(const Config& config);

}  // namespace hanoi::config
