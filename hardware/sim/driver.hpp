#pragma once

#include "hardware/drivers.hpp"

namespace hanoi::hardware::sim {

extern const Driver driver;

}  // namespace hanoi::hardware::sim
