#pragma once

#include "hardware/emulator/firmware.hpp"

namespace hanoi::hardware::grbl {

extern const FirmwareModel firmware_model;

}  // namespace hanoi::hardware::grbl
