#include "cli/calibrate/keys.hpp"

#include <map>

namespace hanoi::cli::calibrate {

std::vector<std::string> KeyDecoder::decode(std::string_view bytes) {
    constexpr char escape = '\x1b';
    static const std::map<std::string_view, std::string_view> names{
        {"A", key::up},   {"B", key::down},     {"C", key::right},
        {"D", key::left}, {"5~", key::page_up}, {"6~", key::page_down}};

    std::vector<std::string> keys;
    for (const char byte : bytes) {
        const bool opens = sequence_.size() == 1 && (byte == '[' || byte == 'O');
        // A space or a control key ends any sequence, so that none can swallow a stop.
        const bool continues = sequence_.size() > 1 && byte > ' ';
        if (byte == escape) {
            sequence_ = byte;
        } else if (!opens && !continues) {
            sequence_.clear();
            keys.emplace_back(1, byte == '\r' ? '\n' : byte);
        } else {
            sequence_ += byte;
        }
        if (continues && byte >= '@') {
            if (const auto name = names.find(std::string_view{sequence_}.substr(2)); name != names.end()) {
                keys.emplace_back(name->second);
            }
            sequence_.clear();
        }
    }
    return keys;
}

}  // namespace hanoi::cli::calibrate
