#include "daemon/net/client.hpp"

#include <utility>

#include <fmt/format.h>

#include "daemon/net/roster.hpp"

namespace hanoi::daemon::net {

Client::Client(Roster& roster, Socket socket, Host& host) : Peer{roster, std::move(socket)}, host_{host} {}

void Client::start() {
    conversation_ = host_.greet(*this);
    keep_reading();
}

int Client::standing() const {
    return conversation_ ? conversation_->standing() : Peer::standing();
}

void Client::say_busy() {
    send(fmt::format(
        "ERR busy the limit of {} connections (limits.connections) was reached, and this one had been idle "
        "longest; connect again when you need to",
        roster().limits().connections));
}

void Client::forgotten() {
    if (const auto ended = std::exchange(conversation_, {})) {
        ended->closed();
    }
}

void Client::pause_reading(bool paused) {
    paused_ = paused;
    keep_reading();
}

void Client::keep_reading() {
    if (open() && !paused_ && !reading_) {
        reading_ = true;
        read();
    }
}

void Client::deliver(const Line& line) {
    if (line.too_long) {
        conversation_->received_too_long();
    } else {
        conversation_->received(line.text);
    }
}

void Client::take_in(std::string_view bytes) {
    while (open() && !bytes.empty()) {
        if (const auto line = splitter_.take(bytes, roster().limits().line_bytes)) {
            heard();
            deliver(*line);
        }
    }
}

void Client::read_done() {
    // Replies go out at once, ahead of any events that other clients are waiting for.
    flush();
    reading_ = false;
    keep_reading();
}

}  // namespace hanoi::daemon::net
