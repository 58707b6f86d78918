#include "daemon/people/audience.hpp"

#include "daemon/protocol/message.hpp"

namespace hanoi::daemon {

template <typename Chosen>
void Audience::tell_those(Chosen chosen, std::string_view event, const protocol::Fields& fields) const {
    const std::string line = protocol::event_line(event, fields);
    for (const auto& [number, client] : clients_) {
        if (chosen(*client)) {
            client->send(line);
        }
    }
}

void Audience::tell(const JobEvent& event) const {
    tell_those(
        [&](const Client& client) {
            return client.number == event.sender || client.watching != Watching::nothing;
        },
        event.name, event.fields);
}

void Audience::tell_watchers(std::string_view event, const protocol::Fields& fields) const {
    tell_those([](const Client& client) { return client.watching != Watching::nothing; }, event, fields);
}

void Audience::tell_client(ClientNumber client, std::string_view event,
                           const protocol::Fields& fields) const {
    if (const auto found = clients_.find(client); found != clients_.end()) {
        found->second->send(protocol::event_line(event, fields));
    }
}

void Audience::tell_player(const Player& player, std::string_view event,
                           const protocol::Fields& fields) const {
    tell_those([&](const Client& client) { return client.player.key == player.key; }, event, fields);
}

void Audience::tell_pose(const protocol::Fields& fields) const {
    tell_those(
        [](const Client& client) {
            return client.watching == Watching::events_and_pose && !client.connection->congested();
        },
        "pose", fields);
}

}  // namespace hanoi::daemon
