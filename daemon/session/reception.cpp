#include "daemon/session/reception.hpp"

#include <fmt/format.h>

#include "daemon/session/session.hpp"

namespace hanoi::daemon {

std::shared_ptr<net::Conversation> Reception::greet(net::Connection& connection) {
    const ClientNumber number = ++last_number_;
    // A session says that it has ended from inside its own coroutine, so it is removed on a later turn.
    const auto remove_soon = [this, number] {
        guests_.at(number).removal = station_.loop.after({}, [this, number] { guests_.erase(number); });
    };
    return guests_[number].session = std::make_shared<Session>(station_, connection, number, remove_soon);
}

std::string Reception::metrics() const {
    return station_.metrics.text(*station_.situation, station_.audience.clients().size(),
                                 station_.turns.turns().waiting().size());
}

net::Host::Health Reception::health() const {
    const State state = station_.situation->state();
    return {.well = state != State::offline && state != State::fault,
            .summary = fmt::format("state={} board={}", name(state), board_text(*station_.situation))};
}

}  // namespace hanoi::daemon
