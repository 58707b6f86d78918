#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string_view>

#include "calibration/board.hpp"
#include "daemon/settings.hpp"
#include "hardware/settings.hpp"
#include "planner/puzzle.hpp"

namespace hanoi::config {

enum class TablePlace {
    nominal,      ///< The driver's default place, whatever the calibration says.
    calibration,  ///< Where the calibration file's cells say.
};

/// `simulation.table`: where the simulated board lies, and how it has been moved from there.
struct TablePlacement {
    std::optional<TablePlace> place;
    hardware::Point shift_mm;
    /// About the board's middle, anticlockwise seen from above.
    double turn_deg = 0;
    /// About the x and y axes through the board's middle, by the right-hand rule.
    std::array<double, 2> tilt_deg{};

    bool operator==(const TablePlacement&) const = default;
};

/// One configuration file, checked, with its defaults filled in and its paths made absolute.
struct Config {
    /// Nothing when every setting is a default.
    std::optional<std::filesystem::path> file;

    daemon::Settings daemon;
    hardware::ArmSettings arm;
    calibration::BoardSettings board;
    calibration::FitSettings fit;
    planner::Puzzle puzzle;
    planner::NoUndo no_undo = planner::NoUndo::immediate;

    /// Its table is laid out only for the simulated arm; emulator_table() gives an emulator's.
    hardware::SimulationSettings simulation;
    TablePlacement table;

    /// Neither need exist yet.
    std::filesystem::path state_directory;
    std::filesystem::path calibration_file;
};

/// With no file, gives the simulated arm on a 3x3 board. Opens no port and writes nothing.
/// Throws a std::invalid_argument whose message is one line with file, line and remedy, and holds no token.
[[nodiscard]] Config load_config(const std::optional<std::filesystem::path>& file,
                                 const std::optional<std::filesystem::path>& state_directory = std::nullopt);

/// As load_config, for text that has already been read from `file`.
[[nodiscard]] Config parse_config(std::string_view text, const std::filesystem::path& file,
                                  const std::filesystem::path& state_directory);

}  // namespace hanoi::config
