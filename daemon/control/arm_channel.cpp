// The link's life: connecting, taking turns, halting and settling. The operations are in arm_operations.cpp.
#include "daemon/control/arm_channel.hpp"

#include <algorithm>
#include <utility>

#include "hardware/serial/port_error.hpp"

namespace hanoi::daemon {
namespace {

constexpr std::chrono::milliseconds idle_check_interval{250};
constexpr async::Duration first_retry_delay = std::chrono::milliseconds{100};
constexpr async::Duration longest_retry_delay = std::chrono::seconds{2};
constexpr int most_failed_settles = 4;

async::Duration dwell_of(const hardware::ArmSettings& arm, const hardware::SimulationSettings& simulation) {
    if (!hardware::find_driver(arm.driver).simulated()) {
        return arm.grip_dwell;
    }
    return async::from_seconds(simulation.speed > 0 ? async::to_seconds(arm.grip_dwell) / simulation.speed
                                                    : 0);
}

}  // namespace

protocol::Refusal refusal_for(const hardware::ArmFault& fault) {
    return {breaks_link(fault) ? protocol::Code::offline : protocol::Code::fault, fault.what()};
}

ArmChannel::ArmChannel(async::Loop& loop, const hardware::ArmSettings& arm,
                       const hardware::SimulationSettings& simulation)
    : loop_{loop},
      dwell_{dwell_of(arm, simulation)},
      work_arrived_{loop},
      operation_ended_{loop},
      arm_{hardware::find_driver(arm.driver).make_arm(loop, arm, simulation, *this)} {}

void ArmChannel::start() {
    serving_ = serve(false);
    serving_.start();
}

void ArmChannel::halt(const protocol::Refusal& why) {
    if (link_ == Link::ready) {
        serving_ = serve(true);
        arm_->halt();
        link_ = Link::halted;
        in_motion_ = false;
        serving_.start();
    }
    end_operations(why);
}

async::Task<> ArmChannel::come_to_rest() {
    while (settling()) {
        co_await operation_ended_.wait();
    }
}

async::Task<> ArmChannel::perform(std::function<async::Task<>()> run) {
    if (link_ == Link::down) {
        throw protocol::Refusal{protocol::Code::offline, "the arm is not connected; see 'status'"};
    }
    const auto operation = std::make_shared<Operation>();
    operation->run = std::move(run);
    operations_.push_back(operation);
    work_arrived_.notify_all();
    while (!operation->ended) {
        co_await operation_ended_.wait();
    }
    if (operation->refusal) {
        throw protocol::Refusal{*operation->refusal};
    }
}

async::Task<> ArmChannel::serve(bool after_this_turn) {
    if (after_this_turn) {
        co_await loop_.sleep({});
    }
    for (;;) {
        try {
            co_await take_next_step();
        } catch (const hardware::ArmFault& fault) {
            handle(fault);
        }
    }
}

async::Task<> ArmChannel::take_next_step() {
    if (link_ == Link::down) {
        co_await connect();
    } else if (link_ == Link::halted) {
        co_await settle();
    } else if (!operations_.empty()) {
        co_await run_first_operation();
    } else if (async::Loop::now() >= next_check_) {
        next_check_ = async::Loop::now() + idle_check_interval;
        co_await check_on_arm(true);
    } else {
        co_await work_arrived_.wait_until(next_check_);
    }
}

async::Task<> ArmChannel::connect() {
    if (retry_delay_ > async::Duration::zero()) {
        co_await loop_.sleep(retry_delay_);
    }
    retry_delay_ = std::clamp(2 * retry_delay_, first_retry_delay, longest_retry_delay);
    port_in_use_ = false;
    const hardware::Handshake handshake = co_await arm_->connect();
    link_ = Link::ready;
    retry_delay_ = first_retry_delay;
    next_check_ = async::Loop::now();
    on_connected(handshake);
}

async::Task<> ArmChannel::settle() {
    if (++failed_settles_ > most_failed_settles) {
        throw hardware::ArmFault{hardware::FaultKind::disconnected,
                                 "the arm does not come to rest and answer; switch it off and on again"};
    }
    co_await arm_->settle();
    co_await check_on_arm(true);
    if (!halted_at_) {
        halted_at_ = pose_;
    }
    failed_settles_ = 0;
    link_ = Link::ready;
    operation_ended_.notify_all();
}

async::Task<> ArmChannel::run_first_operation() {
    const std::shared_ptr<Operation> operation = operations_.front();
    co_await operation->run();
    operation->ended = true;
    operations_.pop_front();
    next_check_ = async::Loop::now() + idle_check_interval;
    operation_ended_.notify_all();
}

void ArmChannel::handle(const hardware::ArmFault& fault) {
    const auto* port_error = dynamic_cast<const hardware::PortError*>(&fault);
    port_in_use_ = port_error != nullptr && port_error->trouble() == hardware::PortTrouble::in_use;
    // Even on a link that we give up, the arm may still be listening.
    if (link_ != Link::down) {
        arm_->halt();
    }
    if (link_ == Link::down || breaks_link(fault)) {
        arm_->disconnect();
        link_ = Link::down;
        failed_settles_ = 0;
        pose_.reset();
        standing_alarm_.reset();
    } else {
        link_ = Link::halted;
    }
    end_operations(refusal_for(fault));
    on_fault(link_ == Link::down && !breaks_link(fault)
                 ? hardware::ArmFault{hardware::FaultKind::disconnected, fault.what()}
                 : fault);
    in_motion_ = false;
}

void ArmChannel::end_operations(const protocol::Refusal& why) {
    for (const auto& operation : std::exchange(operations_, {})) {
        operation->ended = true;
        operation->refusal = why;
    }
    operation_ended_.notify_all();
}

void ArmChannel::pose_changed(hardware::Point pose) {
    if (pose_ != pose) {
        pose_ = pose;
        on_pose(pose);
    }
}

void ArmChannel::trouble_noticed() {
    next_check_ = async::Loop::now();
    work_arrived_.notify_all();
}

}  // namespace hanoi::daemon
