#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tests/support/line_stream.hpp"

/// HTTP and WebSocket by hand, so that the tests share no code with the server.
namespace hanoi::test {

/// The whole response to a GET. Each of the `headers` ends in CR LF.
[[nodiscard]] std::string http_get(int port, std::string_view path,
                                   std::string_view headers = "Host: localhost\r\n");

class WebSocket {
public:
    enum class Opcode { continuation = 0, text = 1, close = 8, ping = 9, pong = 10 };
    struct Frame {
        Opcode opcode;
        std::string payload;
    };

    /// Asks for /ws to be upgraded, and reads the header of the answer.
    explicit WebSocket(int port, std::string_view headers = "Host: localhost\r\n");

    [[nodiscard]] const std::string& response_header() const { return response_header_; }
    void send(std::string_view payload, Opcode opcode = Opcode::text, bool last = true) const;
    [[nodiscard]] Frame read_frame();
    [[nodiscard]] LineStream& stream() { return stream_; }

private:
    [[nodiscard]] std::string read_bytes(std::size_t count) const;
    [[nodiscard]] std::size_t read_number(std::size_t bytes) const;

    LineStream stream_;
    std::string response_header_;
};

}  // namespace hanoi::test
