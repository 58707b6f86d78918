// How long after a client writes `stop` the halt is on the serial line, with the emulated Dobot in motion.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include "tests/support/rig/emulated_rig.hpp"

namespace hanoi::test {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int stops = 500;
constexpr double target_ms = 20;
constexpr std::string_view force_stop_frame = "\xAA\xAA\x02\xF2\x01\x0D";

/// Sits in the serial line, and notes when a force stop first goes by.
class WireTap {
public:
    WireTap(const std::filesystem::path& arm, const std::filesystem::path& link)
        : arm_{open(arm.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC)},
          daemon_{posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)} {
        termios raw{};
        tcgetattr(arm_.descriptor(), &raw);
        cfmakeraw(&raw);
        tcsetattr(arm_.descriptor(), TCSANOW, &raw);
        unlockpt(daemon_.descriptor());
        std::filesystem::create_symlink(ptsname(daemon_.descriptor()), link);
        relay_ = std::jthread{[this](const std::stop_token& stop) { relay(stop); }};
    }

    void listen() { halted_at_ = Clock::time_point{}; }
    [[nodiscard]] Clock::time_point halted_at() const { return halted_at_; }

private:
    void relay(const std::stop_token& stop) {
        std::array<pollfd, 2> ends{{{daemon_.descriptor(), POLLIN, 0}, {arm_.descriptor(), POLLIN, 0}}};
        while (!stop.stop_requested()) {
            poll(ends.data(), ends.size(), 50);
            if ((ends[0].revents & POLLIN) != 0 &&
                pass_on(daemon_, arm_).find(force_stop_frame) != std::string::npos &&
                halted_at() == Clock::time_point{}) {
                halted_at_ = Clock::now();
            }
            if ((ends[1].revents & POLLIN) != 0) {
                pass_on(arm_, daemon_);
            }
        }
    }

    static std::string pass_on(const LineStream& from, const LineStream& to) {
        std::string bytes(4096, '\0');
        bytes.resize(static_cast<std::size_t>(
            std::max<ssize_t>(0, read(from.descriptor(), bytes.data(), bytes.size()))));
        return write(to.descriptor(), bytes.data(), bytes.size()) < 0 ? std::string{} : bytes;
    }

    LineStream arm_;
    LineStream daemon_;
    std::atomic<Clock::time_point> halted_at_;
    std::jthread relay_;
};

/// Prints the row, and gives the 99th percentile.
double measure_stops(int watcher_count) {
    EmulatedRig rig{{.dwell_ms = 30, .emulator_arguments = {"--speed", "10"}}};
    std::string configuration = read_file(rig.daemon().folder() / "hanoid.yaml");
    rig.daemon().configure(configuration.replace(configuration.find("port: arm"), 9, "port: tap"));
    WireTap tap{rig.link(), rig.daemon().folder() / "tap"};
    Client client = rig.start();
    rig.recover(client, "AAA");
    std::vector<Client> watchers;
    for (int count = 0; count < watcher_count; ++count) {
        watchers.emplace_back(rig.daemon().port()).ok("watch pose");
    }

    std::mt19937 random{1};
    std::vector<double> times_ms;
    while (times_ms.size() < stops) {
        if (client.ok("status").number("jobs") < 2) {
            client.ok(fmt::format("solve {}", "ABC"[random() % 3]));
        }
        std::this_thread::sleep_for(std::chrono::microseconds{5000 + random() % 40'000});
        tap.listen();
        const Clock::time_point sent = Clock::now();
        const bool was_moving = client.ok("stop")["jobs"] != "0";
        eventually("the halt was on the wire", [&] { return tap.halted_at() != Clock::time_point{}; });
        if (was_moving) {
            times_ms.push_back(std::chrono::duration<double, std::milli>{tap.halted_at() - sent}.count());
        }
        std::ranges::for_each(watchers, &Client::take_events);
        client.ok("resume");
    }
    std::ranges::sort(times_ms);
    const double p99 = times_ms[stops * 99 / 100];
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.2f} |\n", watcher_count, stops, times_ms[stops / 2], p99,
               times_ms.back());
    return p99;
}

}  // namespace
}  // namespace hanoi::test

int main() try {
    fmt::print("| Watchers | Stops | Median, ms | p99, ms | Slowest, ms |\n|---|---|---|---|---|\n");
    hanoi::test::measure_stops(0);
    return hanoi::test::measure_stops(100) <= hanoi::test::target_ms ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_stop: %s\n", error.what());
    return 1;
}
