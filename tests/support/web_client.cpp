#include "tests/support/web_client.hpp"

#include <cstdint>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/socket.h>

namespace hanoi::test {

std::string http_get(int port, std::string_view path, std::string_view headers) {
    LineStream stream = LineStream::connect(port);
    stream.write(fmt::format("GET {} HTTP/1.1\r\n{}Connection: close\r\n\r\n", path, headers));
    return stream.read_to_end();
}

WebSocket::WebSocket(int port, std::string_view headers) : stream_{LineStream::connect(port)} {
    const timeval limit{.tv_sec = patience.count()};
    setsockopt(stream_.descriptor(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    stream_.write(
        fmt::format("GET /ws HTTP/1.1\r\n{}Upgrade: websocket\r\nConnection: Upgrade\r\n"
                    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n",
                    headers));
    while (!response_header_.ends_with("\r\n\r\n")) {
        response_header_ += read_bytes(1);
    }
}

void WebSocket::send(std::string_view payload, Opcode opcode, bool last) const {
    std::string frame{static_cast<char>((last ? 0x80 : 0) | static_cast<int>(opcode))};
    const std::uint64_t length = payload.size();
    const int length_bytes = length < 126 ? 0 : (length < 65536 ? 2 : 8);
    frame += static_cast<char>(0x80U | (length_bytes == 0 ? length : (length_bytes == 2 ? 126 : 127)));
    for (int shift = 8 * (length_bytes - 1); shift >= 0; shift -= 8) {
        frame += static_cast<char>(length >> shift);
    }
    constexpr std::string_view mask = "mask";
    frame += mask;
    for (std::size_t index = 0; index < payload.size(); ++index) {
        frame += static_cast<char>(payload[index] ^ mask[index % mask.size()]);
    }
    stream_.write(frame);
}

WebSocket::Frame WebSocket::read_frame() {
    const auto opcode = static_cast<Opcode>(read_number(1) & 0x0fU);
    std::size_t length = read_number(1);
    if (length >= 126) {
        length = read_number(length == 126 ? 2 : 8);
    }
    return {opcode, read_bytes(length)};
}

std::string WebSocket::read_bytes(std::size_t count) const {
    std::string bytes(count, '\0');
    if (count > 0 &&
        recv(stream_.descriptor(), bytes.data(), count, MSG_WAITALL) != static_cast<ssize_t>(count)) {
        throw std::runtime_error{"the WebSocket ended, or fell silent"};
    }
    return bytes;
}

std::size_t WebSocket::read_number(std::size_t bytes) const {
    std::size_t number = 0;
    for (const char byte : read_bytes(bytes)) {
        number = (number << 8U) | static_cast<unsigned char>(byte);
    }
    return number;
}

}  // namespace hanoi::test
