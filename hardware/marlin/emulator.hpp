#pragma once

#include "hardware/emulator/firmware.hpp"

namespace hanoi::hardware::marlin {

extern const FirmwareModel firmware_model;

}  // namespace hanoi::hardware::marlin
