#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory_resource>
#include <optional>
#include <utility>
#include <vector>

#include "planner/methods/bfs/node_key.hpp"

namespace hanoi::planner::bfs {

using NodeId = std::uint32_t;
using EdgeId = std::uint32_t;
inline constexpr NodeId root = 0;
inline constexpr EdgeId no_edge = std::numeric_limits<EdgeId>::max();

struct Edge {
    NodeId from;
    EdgeId sibling;  ///< Another edge into the same node.
    Move move;
};

/// The nodes that a search has reached, numbered in that order, and the shortest ways into each.
class Graph {
public:
    Graph(std::size_t key_words, std::pmr::memory_resource& memory);

    [[nodiscard]] NodeId size() const { return static_cast<NodeId>(ways_in_.size()); }
    [[nodiscard]] EdgeId edge_count() const { return static_cast<EdgeId>(edges_.size()); }
    [[nodiscard]] std::optional<NodeId> find(const NodeKey& key) const;
    void load(NodeId node, NodeKey& key) const;
    /// The first of the edges into the node, or no_edge for the root.
    [[nodiscard]] EdgeId way_in(NodeId node) const { return ways_in_[node]; }
    [[nodiscard]] const Edge& edge(EdgeId id) const { return edges_[id]; }

    template <typename Visit>
    void for_each_way_in(NodeId node, Visit visit) const {
        for (EdgeId id = way_in(node); id != no_edge; id = edge(id).sibling) {
            visit(id, edge(id));
        }
    }

    /// The key's node, and whether it is new.
    std::pair<NodeId, bool> insert(const NodeKey& key);
    void connect(NodeId from, Move move, NodeId to);

private:
    /// The hash is kept so that neither a miss nor a rehash has to fetch keys.
    struct Slot {
        NodeId node = std::numeric_limits<NodeId>::max();
        std::uint32_t hash = 0;
        [[nodiscard]] bool empty() const { return node == Slot{}.node; }
    };

    [[nodiscard]] std::size_t slot_of(const NodeKey& key, std::uint32_t hash) const;
    [[nodiscard]] auto words_of(NodeId node) const {
        return keys_.begin() + static_cast<std::ptrdiff_t>(node * key_words_);
    }
    void double_slots();

    std::size_t key_words_;
    std::pmr::vector<Slot> slots_;
    // Deques grow without copying, so they can fill the memory budget.
    std::pmr::deque<std::uint64_t> keys_;
    std::pmr::deque<EdgeId> ways_in_;
    std::pmr::deque<Edge> edges_;
};

}  // namespace hanoi::planner::bfs
