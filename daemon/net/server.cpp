#include "daemon/net/server.hpp"

#include <chrono>
#include <utility>

#include "daemon/net/listener.hpp"
#include "daemon/net/ports.hpp"
#include "daemon/net/roster.hpp"
#include "daemon/net/site.hpp"

namespace hanoi::daemon::net {

struct Server::Parts {
    Parts(async::Loop& loop, Host& host, const ServerSettings& settings, const Limits& limits)
        : site{host, settings},
          roster{loop, limits},
          line_port{roster,
                    settings.listen,
                    {settings.port, "--port or server.port"},
                    [this, &host](Socket socket) { serve_lines(roster, std::move(socket), host); }},
          web_port{roster,
                   settings.listen,
                   {settings.http_port, "--http-port or server.http_port"},
                   [this, &host](Socket socket) { serve_web(roster, std::move(socket), host, site); }} {}

    Site site;
    Roster roster;
    Listener line_port;
    Listener web_port;
};

Server::Server(async::Loop& loop, Host& host, const ServerSettings& settings, const Limits& limits)
    : parts_{std::make_unique<Parts>(loop, host, settings, limits)} {}

Server::~Server() = default;

std::string Server::tcp_address() const {
    return parts_->line_port.address();
}

std::string Server::http_address() const {
    return parts_->web_port.address();
}

std::size_t Server::connections() const {
    return parts_->roster.size();
}

void Server::set_limits(const Limits& limits) {
    parts_->roster.set_limits(limits);
}

async::Task<> Server::shut_down() {
    using namespace std::chrono_literals;
    Roster& roster = parts_->roster;
    parts_->line_port.stop();
    parts_->web_port.stop();
    roster.finish_all();
    const async::Instant deadline = async::Loop::now() + 1s;
    do {
        co_await roster.loop().sleep(10ms);
    } while (!roster.all_flushed() && async::Loop::now() < deadline);
    roster.drop_all();
}

}  // namespace hanoi::daemon::net
