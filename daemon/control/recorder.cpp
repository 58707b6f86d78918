#include "daemon/control/recorder.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>

namespace hanoi::daemon {

Recorder::Recorder(async::Loop& loop, Journal& journal, const Situation& situation, std::string driver,
                   const Limits& limits)
    : journal_{journal},
      situation_{situation},
      driver_{std::move(driver)},
      limits_{limits},
      written_{loop},
      on_disk_{take_snapshot(situation_, driver_)},
      worker_{loop, 1, Workers::Priority::normal} {
    try {
        journal_.write(on_disk_, {}, limits_.history_moves);
    } catch (const sqlite::Error& error) {
        throw std::runtime_error{explain(error)};
    }
}

void Recorder::save() {
    const bool writing = busy();
    ++requested_;
    if (!writing) {
        start_write();
    }
}

async::Task<> Recorder::flush() {
    save();
    const std::uint64_t request = requested_;
    while (ended_ < request) {
        co_await written_.wait();
    }
    if (succeeded_ < request) {
        throw protocol::Refusal{protocol::Code::fault, last_error_};
    }
}

async::Task<> Recorder::close() {
    closing_ = true;
    return flush();
}

void Recorder::require_spare_numbers() {
    const std::uint64_t used = std::max(situation_.jobs.next_number() - on_disk_.next_job,
                                        situation_.game.state().next_rev - on_disk_.game.next_rev);
    if (used >= unsaved_numbers / 2) {
        save();
    }
    if (used + 1 >= unsaved_numbers || closing_) {
        throw protocol::Refusal{protocol::Code::busy, "the journal has not caught up; try again in a moment"};
    }
}

void Recorder::start_write() {
    Snapshot snapshot = take_snapshot(situation_, driver_);
    snapshot.closed = closing_;
    const auto error = std::make_shared<std::optional<std::string>>();
    worker_.submit(
        [this, snapshot, error, entries = unsaved_, kept = limits_.history_moves] {
            try {
                journal_.write(snapshot, entries, kept);
            } catch (const std::exception& failure) {
                *error = explain(failure);
            }
        },
        [this, snapshot, error, request = requested_, entries = unsaved_.size()] {
            write_ended(request, snapshot, entries, *error);
        });
}

void Recorder::write_ended(std::uint64_t request, const Snapshot& snapshot, std::size_t entries,
                           std::optional<std::string> error) {
    ended_ = request;
    if (error) {
        last_error_ = std::move(*error);
    } else {
        succeeded_ = request;
        on_disk_ = snapshot;
        unsaved_.erase(unsaved_.begin(), unsaved_.begin() + static_cast<std::ptrdiff_t>(entries));
    }
    if (busy()) {
        start_write();
    }
    if (error) {
        on_failure(last_error_);
    }
    written_.notify_all();
}

std::string Recorder::explain(const std::exception& error) const {
    return fmt::format("the journal {} cannot be written ({}); free some space there or mend its permissions",
                       journal_.file().string(), error.what());
}

}  // namespace hanoi::daemon
