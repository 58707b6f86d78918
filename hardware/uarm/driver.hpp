#pragma once

#include "hardware/drivers.hpp"

namespace hanoi::hardware::uarm {

extern const Driver driver;

}  // namespace hanoi::hardware::uarm
