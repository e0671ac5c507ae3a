// A player runs into a wall that the host's physics knows about, then waves and tries to sit in combat.

#include <acmotion.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <stdexcept>

constexpr uint32_t TABLE = 0x09000001, SETUP = 0x02000001, PLAYER = 1;

// Errors are negative. A refusal is positive, and is part of play.
static AcmStatus check(AcmStatus status) {
    if (status < 0) throw std::runtime_error(acm_last_error());
    return status;
}

static void request(AcmWorld *world, AcmInputKind kind, uint32_t command) {
    AcmInput input;
    check(acm_input_init(&input, sizeof input));
    input.kind = kind;
    input.command = command;
    if (check(acm_world_player_input(world, &input)) != ACM_STATUS_OK)
        std::printf("refused: %s\n", acm_last_error());
}

static void print_events(AcmWorld *world) {
    AcmEvent events[64];
    size_t count;
    do {
        check(acm_world_drain_events(world, events, sizeof(AcmEvent), std::size(events), &count));
        for (size_t i = 0; i < count; i++) {
            const AcmEvent &event = events[i];
            if (event.kind == ACM_EVENT_KIND_HOOK && event.hook.kind == ACM_HOOK_SOUND_TABLE) {
                std::printf("sound 0x%X\n", event.hook.id);
            } else if (event.kind == ACM_EVENT_KIND_DONE) {
                char name[64];
                size_t length;
                check(acm_command_name(ACM_NUMBERING_FINAL, event.command, name, sizeof name, &length));
                std::printf("done: %s\n", name);
            }
        }
    } while (count == std::size(events));
}

// Whatever the retail client would tell the server is ready to send.
static void send_messages(AcmWorld *world) {
    static uint32_t actions = 0;
    uint8_t message[512];
    for (size_t length; check(acm_world_drain_outgoing(world, &actions, message, sizeof message, &length)), length > 0;)
        std::printf("send action %u: %u bytes\n", unsigned(actions), unsigned(length));
}

// Steps in two phases, with a wall across the way 3 m to the north.
static void play(AcmWorld *world, int steps) {
    for (int step = 0; step < steps; step++) {
        AcmMove moves[1];
        size_t count;
        check(acm_world_begin_step(world, 1.0f / 30));
        check(acm_world_moves(world, moves, sizeof(AcmMove), std::size(moves), &count));
        for (size_t i = 0; i < count; i++) moves[i].to.origin.y = std::min(moves[i].to.origin.y, 3.0f);
        check(acm_world_end_step(world, moves, sizeof(AcmMove), count));
        send_messages(world);
        print_events(world);
    }
}

static void draw(AcmWorld *world) {
    AcmObject player;
    check(acm_world_object(world, PLAYER, &player, sizeof player));
    AcmFigure figures[1];
    size_t count;
    check(acm_world_figures(world, player.position.cell, 0, figures, sizeof(AcmFigure), std::size(figures), &count));
    std::printf("the player is %.2f m north, with %u parts to draw\n", player.position.origin.y, unsigned(figures[0].part_count));
    const AcmPart &part = figures[0].parts[0];
    std::printf("the first is mesh 0x%08X, %.2f m up\n", unsigned(part.mesh), figures[0].matrices[part.index].elements[14]);
}

int main(int argc, char **argv) try {
    if (argc != 2) throw std::runtime_error("give the path of client_portal.dat or of the game's folder");
    AcmDat *dat;
    check(acm_dat_open(argv[1], &dat));
    std::unique_ptr<AcmDat, decltype(&acm_dat_free)> dat_owner(dat, acm_dat_free);

    AcmSettings settings;
    check(acm_settings_init(&settings, sizeof settings));
    settings.flat_ground = 0;
    AcmWorld *world;
    check(acm_world_new(&settings, &world));
    std::unique_ptr<AcmWorld, decltype(&acm_world_free)> world_owner(world, acm_world_free);
    check(acm_world_load(world, dat, TABLE, SETUP));

    AcmSpawn spawn;
    check(acm_spawn_init(&spawn, sizeof spawn));
    spawn.table = TABLE;
    spawn.setup = SETUP;
    spawn.local = 1;
    check(acm_world_spawn(world, PLAYER, &spawn));

    request(world, ACM_INPUT_KIND_PRESS, ACM_MOTION_RUN_FORWARD);
    play(world, 45);
    request(world, ACM_INPUT_KIND_RELEASE, ACM_MOTION_RUN_FORWARD);
    request(world, ACM_INPUT_KIND_START, ACM_MOTION_WAVE);
    play(world, 90);
    request(world, ACM_INPUT_KIND_START, ACM_MOTION_SWORD_COMBAT);
    request(world, ACM_INPUT_KIND_START, ACM_MOTION_SITTING);
    draw(world);
} catch (const std::exception &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
