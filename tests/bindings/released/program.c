// A program that was built against the released header. Each struct that has grown since is on the
// heap, at its old size, so that valgrind sees any byte that the library touches beyond it.

#include "acmotion.h"

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(claim) ((claim) ? (void)0 : (fprintf(stderr, "not so: %s (%s)\n", #claim, acm_last_error()), exit(1)))
#define OK(call) EXPECT((call) == ACM_STATUS_OK)

enum { TABLE = 0x09000001, SETUP = 0x02000001, WALK_FORWARD = 0x45000005, PLAYER = 1, OTHER = 2 };

static void create(AcmWorld *world, const AcmDat *dat, uint32_t id) {
    AcmUpdate *update = malloc(sizeof *update);
    AcmPosition position = {0xA9B40001, {(float)id, 0, 0}, {1, 0, 0, 0}};
    AcmReceipt receipt;
    size_t absent;
    OK(acm_update_init(update, sizeof *update));
    EXPECT(update->size == sizeof *update && update->scale == 1);
    update->kind = ACM_UPDATE_KIND_PLAYER;
    if (id == PLAYER) OK(acm_world_receive(world, id, update, &receipt));
    update->kind = ACM_UPDATE_KIND_CREATE;
    update->table = TABLE;
    update->setup = SETUP;
    update->creature = 1;
    update->position = &position;
    OK(acm_world_receive(world, id, update, &receipt));
    OK(acm_world_load_waiting(world, dat, &absent));
    free(update);
}

static void walk(AcmWorld *world) {
    AcmInput input;
    AcmEvent events[64];
    AcmReport report;
    uint8_t message[256];
    size_t count, states = 0;
    OK(acm_input_init(&input, sizeof input));
    input.kind = ACM_INPUT_KIND_PRESS;
    input.command = WALK_FORWARD;
    OK(acm_world_apply(world, PLAYER, &input));
    OK(acm_world_update(world, 1));
    OK(acm_world_drain_events(world, events, sizeof *events, 64, &count));
    while (count--) states += events[count].kind == ACM_EVENT_KIND_SEND_STATE;
    EXPECT(states == 1);
    OK(acm_report_init(&report, sizeof report));
    report.kind = ACM_REPORT_KIND_STATE;
    report.sequence = 7;
    OK(acm_world_encode_report(world, PLAYER, &report, message, sizeof message, &count));
    EXPECT(message[0] == 0xB1 && message[1] == 0xF7 && message[4] == 7 && message[8] == 0x1C);
}

static void read_back(AcmWorld *world) {
    AcmWorldInfo *info = malloc(sizeof *info);
    AcmObject *objects = malloc(2 * sizeof *objects);
    AcmRoute route = {sizeof route, TABLE, SETUP, 0, 0, WALK_FORWARD, 1};
    AcmTiming timing;
    size_t count;
    OK(acm_world_info(world, info, sizeof *info));
    EXPECT(info->object_count == 2 && info->player == PLAYER);
    OK(acm_world_objects(world, objects, sizeof *objects, 2, &count));
    EXPECT(count == 2 && objects[0].id == PLAYER && objects[1].id == OTHER);
    EXPECT(objects[0].position.origin.y > 1 && objects[1].position.origin.x == OTHER);
    OK(acm_world_object(world, PLAYER, &objects[1], sizeof *objects));
    EXPECT(objects[1].substate == WALK_FORWARD && objects[1].frame == objects[0].frame);
    route.style = objects[0].style;
    OK(acm_world_time(world, &route, &timing, sizeof timing));
    EXPECT(timing.period > 0);
    free(objects);
    free(info);
}

int main(int argc, char **argv) {
    AcmSettings *settings = malloc(sizeof *settings);
    AcmDat *dat;
    AcmWorld *world;
    EXPECT(argc == 2);
    OK(acm_settings_init(settings, sizeof *settings));
    OK(acm_world_new(settings, &world));
    OK(acm_dat_open(argv[1], &dat));
    create(world, dat, PLAYER);
    create(world, dat, OTHER);
    walk(world);
    read_back(world);
    acm_world_free(world);
    acm_dat_free(dat);
    free(settings);
    puts("a program of the released header runs");
}
