#pragma once

#include <filesystem>
#include <string>

#include "hardware/fault.hpp"

namespace hanoi::hardware {

enum class PortTrouble { missing, no_permission, in_use, not_serial, other };

/// A port that would not open. The message gives the cause and the cure.
class PortError : public ArmFault {
public:
    PortError(PortTrouble trouble, const std::string& message)
        : ArmFault{FaultKind::disconnected, message}, trouble_{trouble} {}
    [[nodiscard]] PortTrouble trouble() const { return trouble_; }

private:
    PortTrouble trouble_;
};

/// What an `errno` from opening or locking the port means for the user.
[[nodiscard]] PortError explain_port_error(const std::filesystem::path& port, int error_number);

}  // namespace hanoi::hardware
