#pragma once

#include "config/yaml/value.hpp"
#include "planner/puzzle.hpp"

namespace hanoi::config {

/// Reads the `planner` section. `puzzle` already has the board's size.
void read_planning(const yaml::Value& section, planner::Puzzle& puzzle, planner::NoUndo& no_undo);

}  // namespace hanoi::config
