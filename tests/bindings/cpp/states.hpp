// The states that the workloads give, and which goes to whom.

#pragma once

#include "host.hpp"

inline size_t pick(uint64_t actor, uint64_t tick) {
    uint64_t z = (actor * 300 + tick + 1) * 0x9E3779B97F4A7C15u;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return (z ^ (z >> 31)) >> 61;
}

inline AcmMovement state(uint32_t forward, float speed, float turn = 0) {
    AcmMovement movement;
    check(acm_movement_init(&movement));
    movement.state.forward = forward;
    movement.state.forward_speed = speed;
    if (turn != 0) {
        movement.state.turn = ACM_MOTION_TURN_RIGHT;
        movement.state.turn_speed = turn;
    }
    return movement;
}

inline const AcmMovement states[] = {
    state(ACM_MOTION_READY, 1),           state(ACM_MOTION_READY, 1),
    state(ACM_MOTION_WALK_FORWARD, 1),    state(ACM_MOTION_WALK_FORWARD, 1, -1),
    state(ACM_MOTION_RUN_FORWARD, 1.5f),  state(ACM_MOTION_RUN_FORWARD, 2.5f),
    state(ACM_MOTION_RUN_FORWARD, 2, 1.5f), state(ACM_MOTION_READY, 1, 1),
};
