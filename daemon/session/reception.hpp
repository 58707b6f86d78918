#pragma once

#include <map>
#include <memory>

#include "daemon/net/conversation.hpp"
#include "daemon/service/station.hpp"

namespace hanoi::daemon {

/// The service as the listening ports see it: it gives each connection a Session, and keeps it until it ends.
class Reception final : public net::Host {
public:
    explicit Reception(Station& station) : station_{station} {}

    [[nodiscard]] std::shared_ptr<net::Conversation> greet(net::Connection& connection) override;
    [[nodiscard]] std::string metrics() const override;
    [[nodiscard]] Health health() const override;

private:
    struct Guest {
        std::shared_ptr<net::Conversation> session;
        async::Pending removal;
    };

    Station& station_;
    ClientNumber last_number_ = 0;
    std::map<ClientNumber, Guest> guests_;
};

}  // namespace hanoi::daemon
