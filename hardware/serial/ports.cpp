#include "hardware/serial/ports.hpp"

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#include <libserialport.h>

namespace hanoi::hardware {
namespace {

std::string text_or_empty(const char* text) {
    return text == nullptr ? "" : text;
}

std::filesystem::path stable_name_of(const std::filesystem::path& device) {
    std::error_code error;
    for (const auto& link : std::filesystem::directory_iterator{"/dev/serial/by-id", error}) {
        if (std::filesystem::canonical(link, error) == device) {
            return link;
        }
    }
    return {};
}

std::optional<UsbDetails> usb_details_of(const sp_port* port) {
    int vendor = 0;
    int product = 0;
    if (sp_get_port_usb_vid_pid(port, &vendor, &product) != SP_OK) {
        return std::nullopt;
    }
    return UsbDetails{.vendor_id = static_cast<std::uint16_t>(vendor),
                      .product_id = static_cast<std::uint16_t>(product),
                      .manufacturer = text_or_empty(sp_get_port_usb_manufacturer(port)),
                      .product = text_or_empty(sp_get_port_usb_product(port)),
                      .serial_number = text_or_empty(sp_get_port_usb_serial(port))};
}

}  // namespace

std::vector<PortListing> list_ports() {
    sp_port** found = nullptr;
    if (sp_list_ports(&found) != SP_OK) {
        throw std::system_error{errno, std::generic_category(),
                                "cannot list the serial ports in /sys/class/tty"};
    }
    const std::unique_ptr<sp_port*, void (*)(sp_port**)> owner{found, sp_free_port_list};
    std::vector<PortListing> ports;
    for (sp_port** port = found; *port != nullptr; ++port) {
        const std::filesystem::path device = text_or_empty(sp_get_port_name(*port));
        ports.push_back({.device = device,
                         .description = text_or_empty(sp_get_port_description(*port)),
                         .stable_name = stable_name_of(device),
                         .usb = usb_details_of(*port)});
    }
    std::ranges::sort(ports, {}, &PortListing::device);
    return ports;
}

}  // namespace hanoi::hardware
