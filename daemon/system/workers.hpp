#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "hardware/async/loop.hpp"

namespace hanoi::daemon {

/// Threads for work that would hold up the loop. Destruction waits for the work in hand and drops the rest.
class Workers {
public:
    enum class Priority { normal, background };

    Workers(async::Loop& loop, std::size_t threads, Priority priority);

    /// `work` runs on a worker and must not throw; `then` runs on the loop afterwards.
    void submit(std::function<void()> work, std::function<void()> then);

private:
    struct Errand {
        std::function<void()> work;
        std::function<void()> then;
    };

    void serve(const std::stop_token& stop, Priority priority);

    async::Loop& loop_;
    std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::deque<Errand> waiting_;
    std::vector<std::jthread> threads_;
};

}  // namespace hanoi::daemon
