// The crowd workload of docs/performance.md, through the C interface.

#include "states.hpp"

#include <chrono>
#include <cmath>
#include <map>
#include <string>

constexpr uint32_t TABLE = 0x09000001, PERIOD = 30;

// Prints the fields that say where the crowd ended up.
static void print_outcome(const Host &host, uint32_t actors) {
    std::map<std::string, uint32_t> substates;
    double distance = 0;
    for (const AcmObject &object : host.objects()) {
        auto name = list<char>([&](auto... room) { return acm_command_name(ACM_NUMBERING_FINAL, object.substate, room...); });
        substates[name.data()]++;
        double x = object.position.origin.x, y = object.position.origin.y, z = object.position.origin.z;
        distance += std::sqrt(x * x + y * y + z * z);
    }
    std::printf("\"mean_distance\":%.17g,\"substates\":", distance / actors);
    char before = '{';
    for (const auto &[name, count] : substates) {
        std::printf("%c\"%s\":%u", before, name.c_str(), count);
        before = ',';
    }
    std::printf("}");
}

int main(int argc, char **argv) {
    if (argc != 4) return std::fputs("usage: crowd DAT ACTORS TICKS\n", stderr), 2;
    const uint32_t actors = uint32_t(std::stoul(argv[2])), ticks = uint32_t(std::stoul(argv[3]));
    Host host(argv[1]);
    check(acm_world_load(host.world, host.dat, TABLE, 0));
    AcmSpawn spawn;
    check(acm_spawn_init(&spawn, sizeof spawn));
    spawn.table = TABLE;
    for (uint32_t id = 0; id < actors; id++) check(acm_world_spawn(host.world, id, &spawn));
    host.each_event<64>([](const AcmEvent &) {});

    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double, std::nano> state_time{}, tick_time{};
    size_t given = 0, hooks = 0, completed = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        auto start = Clock::now();
        for (uint32_t id = tick % PERIOD; id < actors; id += PERIOD, given++)
            check(acm_world_obey(host.world, id, &states[pick(id, tick)]));
        auto middle = Clock::now();
        check(acm_world_step(host.world, 1.0f / 30));
        host.each_event<64>([&](const AcmEvent &event) {
            hooks += event.kind == ACM_EVENT_KIND_HOOK;
            completed += event.kind == ACM_EVENT_KIND_DONE;
        });
        tick_time += Clock::now() - middle;
        state_time += middle - start;
    }

    std::printf("{\"actors\":%u,\"ticks\":%u,\"threads\":1,\"states\":%zu,\"hooks\":%zu,\"completed\":%zu,", actors, ticks, given, hooks, completed);
    std::printf("\"ns_per_actor_tick\":%f,\"ns_per_state\":%f,", tick_time.count() / actors / ticks, state_time.count() / double(given));
    print_outcome(host, actors);
    std::puts("}");
}
