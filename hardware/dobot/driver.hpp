#pragma once

#include "hardware/drivers.hpp"

namespace hanoi::hardware::dobot {

extern const Driver driver;

}  // namespace hanoi::hardware::dobot
