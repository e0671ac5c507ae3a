// The frame workload of docs/performance.md, through the C interface.

#include "states.hpp"

#include <chrono>
#include <cstring>
#include <fstream>
#include <iterator>
#include <string>

constexpr uint32_t OBJECTS = 300, MOVERS = 60, HERTZ = 144, TOWN = 0xA9B4FFFF;

int main(int argc, char **argv) {
    if (argc != 5) return std::fputs("usage: frame DAT SNAPSHOT FRAMES SMOOTH\n", stderr), 2;
    const uint32_t frames = uint32_t(std::stoul(argv[3])), smooth = uint32_t(std::stoul(argv[4]));
    Host host(argv[1]);
    std::ifstream file(argv[2], std::ios::binary);
    std::vector<uint8_t> scene(std::istreambuf_iterator<char>(file), {});
    check(acm_world_load_for_snapshot(host.world, host.dat, scene.data(), scene.size()));
    check(acm_world_restore(host.world, scene.data(), scene.size()));

    AcmFigure figures[OBJECTS];
    uint8_t message[512];
    uint32_t actions = 0;
    size_t count = 0, changed = 0;
    auto start = std::chrono::steady_clock::now();
    for (uint32_t frame = 0; frame < frames; frame++) {
        uint32_t due = frame % HERTZ, mover = 1 + due / 2;
        if (due % 2 == 0 && mover <= MOVERS) check(acm_world_obey(host.world, mover, &states[pick(mover, frame / HERTZ)]));
        check(acm_world_update(host.world, 1.0 / HERTZ));
        do check(acm_world_drain_outgoing(host.world, &actions, message, sizeof message, &count));
        while (count > 0);
        host.each_event<64>([](const AcmEvent &) {});
        check(acm_world_figures(host.world, TOWN, smooth, figures, sizeof *figures, OBJECTS, &count));
        for (size_t at = 0; at < count; at++) changed += figures[at].has_changed;
    }
    std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;

    uint32_t sum = 0x811C9DC5;
    for (size_t at = 0; at < count; at++) {
        std::vector<uint32_t> words(16 * figures[at].matrix_count);
        std::memcpy(words.data(), figures[at].matrices, 4 * words.size());
        for (uint32_t word : words) sum = (sum ^ word) * 0x01000193;
    }
    std::printf("{\"us_per_frame\":%f,\"changed_per_frame\":%.17g,\"checksum\":\"%08x\"}\n", time.count() / frames, double(changed) / frames, sum);
}
