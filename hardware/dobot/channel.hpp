#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "hardware/async/condition.hpp"
#include "hardware/async/task.hpp"
#include "hardware/dobot/ledger.hpp"
#include "hardware/fault.hpp"
#include "hardware/serial/link.hpp"

namespace hanoi::hardware::dobot {

/// Requests and their replies, over a wire that may split, spoil, delay or lose them. Waits throw
/// `disconnected` when the port goes or the arm stays silent, and `wrong_device` if it never spoke our
/// protocol.
class Channel {
public:
    /// `arm` must outlive it.
    Channel(async::Loop& loop, const ArmSettings& arm, std::function<void()> on_hang_up);

    void open();
    void close() noexcept;

    /// For a request that is harmless to repeat.
    async::Task<Params> ask(Frame request);
    /// Sends it exactly once. Nothing if no reply comes in time, whether or not the arm heard.
    async::Task<std::optional<Params>> ask_once(Frame request);
    /// Writes at once, whatever is in flight, and ignores the reply.
    void send(const Frame& request) noexcept;

    /// Stretched by `arm.timeout_scale`.
    [[nodiscard]] async::Instant deadline_in(double seconds) const;

private:
    async::Task<std::optional<Params>> attempt(Frame request);
    async::Task<> await_settled(Frame request);
    void receive(std::string_view bytes);
    void read_frames();
    void require_link() const;
    [[nodiscard]] ArmFault silence_fault() const;

    async::Loop& loop_;
    const ArmSettings& arm_;
    std::function<void()> on_hang_up_;
    async::Condition changed_;
    std::unique_ptr<SerialLink> link_;
    std::string closed_because_;

    FrameDecoder decoder_;
    Ledger ledger_;
    int waits_left_ = 0;
    std::optional<Frame> last_reply_;
    /// The start of what was heard since opening, to show if no reply is ever found in it.
    std::string first_heard_;
};

}  // namespace hanoi::hardware::dobot
