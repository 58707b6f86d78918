#include "hardware/serial/ports.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

#include "cli/doctor/checks.hpp"

namespace hanoi::cli::doctor {
namespace {

/// A USB device chooses its own words, and they must not steer the terminal.
void print_detail(std::string_view label, std::string value) {
    std::ranges::replace_if(value, [](unsigned char byte) { return byte < ' '; }, '?');
    if (!value.empty()) {
        fmt::print("    {:<14}{}\n", label, value);
    }
}

void print_port(const hardware::PortListing& port) {
    fmt::print("  {}\n", port.device.string());
    if (const auto& usb = port.usb) {
        print_detail("USB id", fmt::format("{:04x}:{:04x}", usb->vendor_id, usb->product_id));
        print_detail("maker", usb->manufacturer);
        print_detail("product", usb->product);
        print_detail("serial number", usb->serial_number);
    }
    print_detail("stable name", port.stable_name.string());
}

}  // namespace

void show_ports() {
    fmt::print("Serial ports\n");
    try {
        const std::vector<hardware::PortListing> ports = hardware::list_ports();
        std::ranges::for_each(ports, print_port);
        if (std::ranges::none_of(ports, [](const auto& port) { return port.usb.has_value(); })) {
            fmt::print(
                "  None is on USB. If your arm should be, switch it on, and try another cable: some carry "
                "only power.\n");
        }
    } catch (const std::runtime_error& error) {
        fmt::print("  {}\n", error.what());
    }
    fmt::print("\n");
}

}  // namespace hanoi::cli::doctor
