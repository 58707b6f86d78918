// Preloaded over libserialport, this lists one invented USB adapter in place of the computer's own ports,
// so that the tests see the same everywhere and never touch a real device.
#include <array>

#include <libserialport.h>

namespace {

char* text(const char* constant) {
    return const_cast<char*>(constant);
}

}  // namespace

sp_return sp_list_ports(sp_port*** list_ptr) {
    static int adapter = 0;
    static std::array<sp_port*, 2> ports{reinterpret_cast<sp_port*>(&adapter), nullptr};
    *list_ptr = ports.data();
    return SP_OK;
}

void sp_free_port_list(sp_port** /*ports*/) {}

sp_return sp_get_port_usb_vid_pid(const sp_port* /*port*/, int* usb_vid, int* usb_pid) {
    *usb_vid = 0x10c4;
    *usb_pid = 0xea60;
    return SP_OK;
}

char* sp_get_port_name(const sp_port* /*port*/) {
    return text("/dev/ttyINVENTED0");
}
char* sp_get_port_description(const sp_port* /*port*/) {
    return text("An invented adapter");
}
char* sp_get_port_usb_manufacturer(const sp_port* /*port*/) {
    return text("Silicon Labs");
}
char* sp_get_port_usb_product(const sp_port* /*port*/) {
    return text("CP2102\x1b[2J");
}
char* sp_get_port_usb_serial(const sp_port* /*port*/) {
    return text("0001");
}
