#include "hardware/dobot/channel.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace hanoi::hardware::dobot {
namespace {

/// The vendor's programs resend after 0.4 s, and give up after 3 s.
constexpr double reply_seconds = 0.4;
/// Counted, not timed, so that a spell in which this process did not run is not blamed on the arm.
constexpr int waits_before_giving_up = 10;
constexpr std::size_t bytes_to_show = 60;
constexpr std::string_view not_connected = "the arm is not connected; wait for it to be reopened";

/// A harmless request that differs from the given one. The pose request also ends a line, which makes a
/// firmware that speaks text give itself away.
Frame barrier_for(const Frame& request) {
    return read_request(request.command == Command::version ? Command::pose : Command::version);
}

}  // namespace

Channel::Channel(async::Loop& loop, const ArmSettings& arm, std::function<void()> on_hang_up)
    : loop_{loop},
      arm_{arm},
      on_hang_up_{std::move(on_hang_up)},
      changed_{loop},
      closed_because_{not_connected} {}

void Channel::open() {
    close();
    decoder_ = {};
    ledger_ = {};
    last_reply_.reset();
    first_heard_.clear();
    link_ = std::make_unique<SerialLink>(
        loop_, arm_, [this](std::string_view bytes) { receive(bytes); },
        [this](const std::string& reason) {
            close();
            closed_because_ = reason;
            on_hang_up_();
        });
}

void Channel::close() noexcept {
    link_.reset();
    closed_because_ = not_connected;
    changed_.notify_all();
}

async::Task<Params> Channel::ask(Frame request) {
    waits_left_ = waits_before_giving_up;
    while (true) {
        if (auto reply = co_await attempt(request)) {
            co_return std::move(*reply);
        }
    }
}

async::Task<std::optional<Params>> Channel::ask_once(Frame request) {
    waits_left_ = waits_before_giving_up;
    co_return co_await attempt(request);
}

async::Task<std::optional<Params>> Channel::attempt(Frame request) {
    while (ledger_.awaits(request)) {
        send(barrier_for(request));
        co_await await_settled(request);
    }
    require_link();
    send(request);
    co_await await_settled(request);
    if (ledger_.awaits(request) || last_reply_->command != request.command) {
        co_return std::nullopt;
    }
    co_return last_reply_->params;
}

async::Task<> Channel::await_settled(Frame request) {
    const async::Instant deadline = deadline_in(reply_seconds);
    while (link_ && ledger_.awaits(request) && async::Loop::now() < deadline) {
        co_await changed_.wait_until(deadline);
    }
    require_link();
    if (ledger_.awaits(request)) {
        link_->poll();
        while (decoder_.abandon_partial_frame()) {
            read_frames();
        }
    }
    if (ledger_.awaits(request) && --waits_left_ == 0) {
        throw silence_fault();
    }
}

void Channel::send(const Frame& request) noexcept {
    if (link_) {
        link_->write(encode(request));
        ledger_.sent(request);
    }
}

async::Instant Channel::deadline_in(double seconds) const {
    return async::Loop::now() + async::from_seconds(seconds * arm_.timeout_scale);
}

void Channel::receive(std::string_view bytes) {
    first_heard_ += bytes.substr(0, bytes_to_show - first_heard_.size());
    decoder_.feed(bytes);
    read_frames();
}

void Channel::read_frames() {
    while (auto frame = decoder_.next()) {
        if (ledger_.settle(*frame)) {
            last_reply_ = std::move(frame);
            changed_.notify_all();
        }
    }
}

void Channel::require_link() const {
    if (!link_) {
        throw ArmFault{FaultKind::disconnected, closed_because_};
    }
}

ArmFault Channel::silence_fault() const {
    if (last_reply_ || first_heard_.empty()) {
        return {
            FaultKind::disconnected,
            fmt::format("no reply from the arm on {} in {:.3g} s; check that it is switched on with a green "
                        "light, and that arm.port and arm.baud are right",
                        arm_.port.string(), waits_before_giving_up * reply_seconds * arm_.timeout_scale)};
    }
    std::string shown = first_heard_;
    std::ranges::replace_if(shown, [](char byte) { return byte < ' ' || byte > '~'; }, '.');
    return {FaultKind::wrong_device,
            fmt::format("the device on {} is not a Dobot Magician, or has the wrong firmware, such as the 3D "
                        "printer's: it said '{}'; check arm.port and arm.driver",
                        arm_.port.string(), shown)};
}

}  // namespace hanoi::hardware::dobot
