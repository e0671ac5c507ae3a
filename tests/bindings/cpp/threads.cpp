// Many threads time motions on one world with no lock, and each gets what one thread alone does.

#include "host.hpp"

#include <thread>

static double seconds(const AcmWorld *world) {
    AcmRoute route = {sizeof route, 0x09000001, 0, ACM_MOTION_SWORD_COMBAT, 0, ACM_MOTION_SLASH_HIGH, 1.5f};
    AcmTiming timing;
    check(acm_world_time(world, &route, &timing, sizeof timing));
    return timing.seconds;
}

int main(int argc, char **argv) {
    if (argc != 2) return std::fputs("usage: threads DAT\n", stderr), 2;
    Host loaded(argv[1]), added(argv[1]);
    check(acm_world_load(loaded.world, loaded.dat, 0x09000001, 0));
    const double expected = seconds(loaded.world);

    // A table whose records were added one by one is prepared by whichever thread asks first.
    auto missing = [&] { return list<uint32_t>([&](auto... room) { return acm_world_missing(added.world, 0x09000001, 0, room...); }); };
    for (auto ids = missing(); !ids.empty(); ids = missing()) {
        auto record = list<uint8_t>([&](auto... room) { return acm_dat_read(added.dat, ids[0], room...); });
        check(record.empty() ? acm_world_mark_unavailable(added.world, ids[0]) : acm_world_add_record(added.world, record.data(), record.size()));
    }

    std::vector<std::thread> threads;
    for (int thread = 0; thread < 8; thread++) {
        threads.emplace_back([&] {
            for (int call = 0; call < 200; call++)
                if (seconds(added.world) != expected || seconds(loaded.world) != expected) std::abort();
        });
    }
    for (std::thread &thread : threads) thread.join();
    std::printf("8 threads agree on %.3f s\n", expected);
}
