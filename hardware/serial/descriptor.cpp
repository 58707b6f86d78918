#include "hardware/serial/descriptor.hpp"

#include <array>
#include <cerrno>

namespace hanoi::hardware {

Drained drain(int descriptor) {
    constexpr std::size_t most_bytes = 65'536;
    Drained drained;
    std::array<char, 1024> buffer{};
    while (drained.bytes.size() < most_bytes) {
        const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
        if (count <= 0) {
            drained.ended = count == 0 || (errno != EAGAIN && errno != EINTR);
            break;
        }
        drained.bytes.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return drained;
}

}  // namespace hanoi::hardware
