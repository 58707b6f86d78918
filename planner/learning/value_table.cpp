#include "planner/learning/value_table.hpp"

namespace hanoi::learning {

void ValueTable::learn(Key key, double target, double rate) {
    float& value = values_.try_emplace(key, initial_).first->second;
    value = static_cast<float>(value + rate * (target - value));
}

}  // namespace hanoi::learning
