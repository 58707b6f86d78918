#include "daemon/system/workers.hpp"

#include <utility>

#include <sys/resource.h>
#include <unistd.h>

namespace hanoi::daemon {

Workers::Workers(async::Loop& loop, std::size_t threads, Priority priority) : loop_{loop} {
    while (threads_.size() < threads) {
        threads_.emplace_back([this, priority](const std::stop_token& stop) { serve(stop, priority); });
    }
}

void Workers::submit(std::function<void()> work, std::function<void()> then) {
    const std::scoped_lock lock{mutex_};
    waiting_.push_back({std::move(work), std::move(then)});
    arrived_.notify_one();
}

void Workers::serve(const std::stop_token& stop, Priority priority) {
    if (priority == Priority::background) {
        constexpr int niceness = 10;
        setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), niceness);
    }
    std::unique_lock lock{mutex_};
    while (arrived_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        Errand errand = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        errand.work();
        errand.work = nullptr;
        loop_.post(std::move(errand.then));
        lock.lock();
    }
}

}  // namespace hanoi::daemon
