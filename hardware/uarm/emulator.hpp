#pragma once

#include "hardware/emulator/firmware.hpp"

namespace hanoi::hardware::uarm {

extern const FirmwareModel firmware_model;

}  // namespace hanoi::hardware::uarm
