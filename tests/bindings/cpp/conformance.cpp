// Plays a conformance script through the C interface. ../README.md gives both formats.

#include "host.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

// Prints a value that is made of 32-bit words.
template <class T> static void put(const T &value) {
    uint32_t words[sizeof value / 4];
    std::memcpy(words, &value, sizeof value);
    for (uint32_t word : words) std::printf(" %08x", word);
}

static void put(double value) {
    uint64_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    put(uint32_t(bits >> 32));
    put(uint32_t(bits));
}

template <class... T> static void print(const char *label, const T &...values) {
    std::printf("%s", label);
    (put(values), ...);
    std::puts("");
}

static void print_bytes(const char *label, const std::vector<uint8_t> &bytes) {
    std::printf("%s ", label);
    for (uint8_t byte : bytes) std::printf("%02x", byte);
}

template <class T> static void put_all(const std::vector<T> &values) {
    for (const T &value : values) put(value);
}

static void print_figure(const AcmFigure &figure) {
    print("figure", figure.id, figure.cell, figure.matrix_count, figure.has_changed, figure.has_new_parts);
    for (uint32_t at = 0; at < figure.part_count; at++) print("part", figure.parts[at], figure.matrices[figure.parts[at].index]);
}

struct Plateau {
    double east, north, low, high;

    static double height(void *context, double east, double north) {
        const Plateau &it = *static_cast<Plateau *>(context);
        return east > it.east && north > it.north ? it.high : it.low;
    }
};

static void print_event(const AcmEvent &e) {
    switch (e.kind) {
    case ACM_EVENT_KIND_HOOK: return print("hook", e.id, e.hook);
    case ACM_EVENT_KIND_DONE: return print("done", e.id, e.command, e.value);
    case ACM_EVENT_KIND_REFUSED: return print("refused", e.id, e.command, e.status);
    case ACM_EVENT_KIND_SET_HEADING: return print("set-heading", e.id, e.amount);
    case ACM_EVENT_KIND_PLACE: return print("place", e.id, e.position);
    case ACM_EVENT_KIND_LAUNCH: return print("launch", e.id, e.velocity);
    case ACM_EVENT_KIND_MOVE_ENDED: return print("move-ended", e.id, e.status);
    case ACM_EVENT_KIND_JUMPED: return print("jumped", e.id, e.amount, e.velocity, e.value);
    case ACM_EVENT_KIND_PACKET: return print("packet", e.id, e.value, e.command);
    case ACM_EVENT_KIND_HAZARD: return print("hazard", e.id, e.value);
    case ACM_EVENT_KIND_SCRIPT_HOOK: return print("script-hook", e.id, e.value, e.hook);
    case ACM_EVENT_KIND_SOUND: return print("sound", e.id, e.value, e.amount);
    case ACM_EVENT_KIND_SET_VELOCITY: return print("set-velocity", e.id, e.velocity, e.value, e.spin);
    case ACM_EVENT_KIND_STRUCK: return print("struck", e.id, e.command, e.value);
    case ACM_EVENT_KIND_WALK_ENDED: return print("walk-ended", e.id, e.value);
    case ACM_EVENT_KIND_PORTAL_SPACE: return print("portal-space", e.id, e.value);
    case ACM_EVENT_KIND_NO_GROUND: return print("no-ground", e.id, e.value);
    case ACM_EVENT_KIND_TELEPORTED: return print("teleported", e.id);
    case ACM_EVENT_KIND_SERVER_CONTROL: return print("server-control", e.id);
    case ACM_EVENT_KIND_PLAYER_CONTROL: return print("player-control", e.id);
    case ACM_EVENT_KIND_RESET: return print("reset", e.id);
    case ACM_EVENT_KIND_NEEDS_RECORD: return print("needs-record", e.id, e.value);
    case ACM_EVENT_KIND_SEND_STATE: return print("send-state", e.id);
    case ACM_EVENT_KIND_CREATED: return print("created", e.id);
    case ACM_EVENT_KIND_DELETED: return print("deleted", e.id);
    case ACM_EVENT_KIND_OTHER: return print("other", e.id);
    }
}

struct Runner : Host {
    using Host::Host;
    std::istringstream words;
    std::vector<uint8_t> saved;
    uint32_t actions = 0;
    AcmStepClock clock{};
    Plateau plateau{};
    AcmEvent jumped{};

    std::string text() {
        std::string word;
        words >> word;
        return word;
    }
    uint32_t whole() { return uint32_t(std::stoul(text(), nullptr, 0)); }
    double wide() { return std::stod(text()); }
    float real() { return float(wide()); }
    AcmVec3 vector() { return {real(), real(), real()}; }
    AcmLocation location() { return {whole(), vector()}; }
    AcmRoute route() { return {sizeof(AcmRoute), whole(), whole(), command(), 0, command(), real()}; }
    std::vector<uint8_t> bytes() {
        std::string hex = text();
        std::vector<uint8_t> bytes;
        for (size_t at = 0; at < hex.size(); at += 2) bytes.push_back(uint8_t(std::stoul(hex.substr(at, 2), nullptr, 16)));
        return bytes;
    }
    std::vector<uint8_t> record(uint32_t id) {
        return list<uint8_t>([&](auto... room) { return acm_dat_read(dat, id, room...); });
    }
    uint32_t command() {
        uint32_t value;
        check(acm_command_parse(ACM_NUMBERING_FINAL, text().c_str(), &value));
        return value;
    }

    void print_events() {
        // So few that most lists take several calls.
        each_event<3>([&](const AcmEvent &event) {
            print_event(event);
            if (event.kind == ACM_EVENT_KIND_JUMPED) jumped = event;
            if (event.kind == ACM_EVENT_KIND_NO_GROUND)
                std::puts(list<char>([&](auto... room) { return acm_world_why_no_ground(world, event.value, room...); }).data());
        });
        uint32_t before = actions;
        for (;;) {
            // Each is first offered no room, which must not lose or count it.
            auto message = list<uint8_t>([&](auto... room) { return acm_world_drain_outgoing(world, &actions, room...); });
            if (message.empty()) break;
            print_bytes("send", message);
            std::puts("");
        }
        if (actions != before) print("actions", actions);
        auto lines = list<char>([&](auto... room) { return acm_world_drain_explanations(world, 0, room...); });
        std::printf("%s", lines.data());
    }

    void run(const std::string &op) {
        if (op == "load") {
            uint32_t table = whole(), setup = whole();
            check(acm_world_load(world, dat, table, setup));
        } else if (op == "load-waiting") {
            std::printf("needed");
            for (uint32_t id : list<uint32_t>([&](auto... room) { return acm_world_needed_records(world, room...); })) put(id);
            std::puts("");
            size_t absent;
            check(acm_world_load_waiting(world, dat, &absent));
        } else if (op == "spawn") {
            spawn(whole());
        } else if (op == "remove") {
            check(acm_world_remove(world, whole()));
        } else if (op == "message") {
            auto message = bytes();
            AcmReceipt receipt;
            check(acm_world_receive_bytes(world, message.data(), message.size(), &receipt));
            print("receipt", receipt);
        } else if (op == "state") {
            uint32_t id = whole();
            AcmMovement movement;
            check(acm_movement_init(&movement));
            movement.state = {command(), command(), real(), 0, 1, command(), real()};
            check(acm_world_obey(world, id, &movement));
        } else if (op == "step" || op == "update" || op == "collide") {
            advance(op);
        } else if (op == "pose") {
            uint32_t id = whole();
            print_poses(id);
        } else if (op == "save") {
            saved = list<uint8_t>([&](auto... room) { return acm_world_snapshot(world, room...); });
            print_bytes("snapshot", saved);
            std::puts("");
        } else if (op == "restore") {
            check(acm_world_restore(world, saved.data(), saved.size()));
        } else if (op == "time") {
            print_timing(route());
        } else if (op == "explain") {
            check(acm_world_set_explaining(world, whole()));
        } else if (op == "status") {
            uint32_t id = whole();
            std::puts(list<char>([&](auto... room) { return acm_world_status_text(world, id, room...); }).data());
        } else {
            run_client(op);
        }
    }

    void run_client(const std::string &op) {
        auto give = [&](auto call, const std::vector<uint8_t> &bytes) { check(call(world, bytes.data(), bytes.size())); };
        if (op == "new") {
            AcmSettings settings;
            check(acm_settings_init(&settings, sizeof settings));
            settings.hooks_act = whole();
            settings.forgets = whole();
            settings.reports_arrival = whole();
            acm_world_free(world);
            check(acm_world_new(&settings, &world));
        } else if (op == "record") {
            give(acm_world_add_record, bytes());
        } else if (op == "cache") {
            give(acm_world_cache_record, record(whole()));
        } else if (op == "offer-map") {
            give(acm_world_offer_map, record(0x13000000));
        } else if (op == "add-landblock") {
            give(acm_world_add_landblock, record(whole()));
        } else if (op == "no-landblock") {
            check(acm_world_mark_landblock_unavailable(world, whole()));
        } else if (op == "landblocks") {
            std::printf("needed");
            put_all(list<uint32_t>([&](auto... room) { return acm_world_needed_landblocks(world, room...); }));
            std::puts("");
        } else if (op == "terrain") {
            AcmLocation point = location();
            float height;
            check(acm_world_terrain_height(world, &point, &height));
            print("height", std::isnan(height) ? -1.0f : height);
        } else if (op == "heights") {
            plateau = {wide(), wide(), wide(), wide()};
            check(acm_world_set_heights(world, Plateau::height, &plateau));
        } else if (op == "walk") {
            AcmLocation point = location();
            print("result", check(acm_world_walk_to(world, &point, real())));
        } else if (op == "follow") {
            uint32_t target = whole();
            print("result", check(acm_world_walk_to_object(world, target, real())));
        } else if (op == "reset") {
            check(acm_world_reset(world));
        } else if (op == "arrive") {
            print("in-portal-space", info().in_portal_space);
            check(acm_world_report_arrival(world));
        } else if (op == "visible") {
            uint32_t cell = whole();
            check(acm_world_set_visible_cells(world, &cell, 1, whole()));
        } else if (op == "throw") {
            uint32_t id = whole();
            AcmVec3 velocity = vector(), spin = vector();
            check(acm_world_throw(world, id, &velocity, &spin));
        } else if (op == "overlap") {
            uint32_t id = whole();
            check(acm_world_set_overlapping(world, id, whole()));
        } else if (op == "object") {
            AcmObject o;
            check(acm_world_object(world, whole(), &o, sizeof o));
            uint32_t absent = o.contact == ACM_CONTACT_ABSENT;
            print("object", o.holder, o.holding_location, o.sound_table, o.physics, o.scale, absent, o.local, o.out_of_sight, o.loading, o.velocity, o.spin);
        } else if (op == "figures" || op == "figures-after") {
            float lead = op == "figures" ? 0 : real();
            uint32_t around = whole(), smooth = whole();
            auto figures = list<AcmFigure>([&](AcmFigure *out, auto... room) {
                return op == "figures" ? acm_world_figures(world, around, smooth, out, sizeof *out, room...)
                                       : acm_world_figures_after(world, lead, around, smooth, out, sizeof *out, room...);
            });
            std::for_each(figures.begin(), figures.end(), print_figure);
        } else if (op == "clock") {
            double seconds = wide();
            std::printf("steps");
            put_all(list<float>([&](auto... room) { return acm_step_clock_advance(&clock, seconds, room...); }));
            float lead;
            check(acm_step_clock_lead(&clock, &lead));
            print("", lead);
        } else if (op == "report") {
            print_report(whole());
        } else if (op == "ace") {
            AcmRoute asked = route();
            AcmAceTiming ace;
            auto frames = list<float>([&](auto... room) { return acm_world_ace_timing(world, &asked, &ace, sizeof ace, room...); });
            std::printf("ace");
            put(ace);
            put_all(frames);
            std::puts("");
        } else if (op == "receive") {
            receive(whole());
        } else {
            uint32_t id = whole();
            AcmInput given = input(op);
            print("result", check(id == 0 ? acm_world_player_input(world, &given) : acm_world_apply(world, id, &given)));
        }
    }

    void print_report(uint32_t id) {
        std::string kind = text();
        AcmReport report = {sizeof report, kind == "state" ? ACM_REPORT_KIND_STATE : ACM_REPORT_KIND_POSITION, 7, 0, {}};
        if (kind == "jump") report = {sizeof report, ACM_REPORT_KIND_JUMP, 7, jumped.amount, jumped.velocity};
        print_bytes("report", list<uint8_t>([&](auto... room) { return acm_world_encode_report(world, id, &report, room...); }));
        std::puts("");
    }

    void spawn(uint32_t id) {
        AcmSpawn spawn;
        check(acm_spawn_init(&spawn, sizeof spawn));
        spawn.table = whole();
        spawn.setup = whole();
        std::string kind = text();
        spawn.local = kind == "player";
        spawn.creature = kind == "player" || kind == "creature";
        if (kind == "absent") spawn.contact = ACM_CONTACT_ABSENT;
        spawn.position = {whole(), {real(), real(), real()}, {real(), real(), real(), real()}};
        check(acm_world_spawn(world, id, &spawn));
    }

    void receive(uint32_t times) {
        uint32_t id = whole();
        std::string kind = text();
        AcmUpdate update;
        check(acm_update_init(&update, sizeof update));
        AcmPosition position;
        AcmChild child;
        AcmPartSwap swap;
        if (kind == "player" || kind == "log-off") {
            update.kind = kind == "player" ? ACM_UPDATE_KIND_PLAYER : ACM_UPDATE_KIND_LOG_OFF;
        } else if (kind == "portal") {
            update.kind = ACM_UPDATE_KIND_PLAYER_TELEPORT;
            update.sequences.teleport = uint16_t(whole());
        } else if (kind == "create") {
            describe(update, position, child);
        } else if (kind == "parent" || kind == "pickup") {
            update.kind = kind == "parent" ? ACM_UPDATE_KIND_PARENT : ACM_UPDATE_KIND_PICKUP;
            update.sequences.position = uint16_t(whole());
            if (kind == "parent") update.parent = whole(), update.location = whole(), update.placement = whole();
        } else if (kind == "appearance") {
            update.kind = ACM_UPDATE_KIND_APPEARANCE;
            update.appearance = whole();
            swap.part = uint8_t(whole()), swap.mesh = whole();
            update.part_swaps = &swap, update.part_swap_count = 1;
        } else if (kind == "script" || kind == "script-type") {
            update.kind = kind == "script" ? ACM_UPDATE_KIND_PLAY_SCRIPT : ACM_UPDATE_KIND_PLAY_SCRIPT_TYPE;
            update.script = whole();
            if (kind == "script-type") update.intensity = real();
        } else if (kind == "sound") {
            update.kind = ACM_UPDATE_KIND_SOUND;
            update.sound = whole(), update.intensity = real();
        }
        for (AcmReceipt receipt; times--; print("receipt", receipt)) check(acm_world_receive(world, id, &update, &receipt));
    }

    void describe(AcmUpdate &update, AcmPosition &position, AcmChild &child) {
        update.kind = ACM_UPDATE_KIND_CREATE;
        update.table = whole(), update.setup = whole(), update.physics = whole();
        update.creature = update.table != 0;
        position = {whole(), vector(), {1, 0, 0, 0}};
        update.position = &position;
        for (std::string field; !(field = text()).empty();) {
            if (field == "velocity") update.velocity = vector();
            if (field == "parent") update.parent = whole(), update.location = whole();
            if (field == "child") child = {whole(), whole()}, update.children = &child, update.child_count = 1;
            if (field == "surface") update.friction = real(), update.elasticity = real();
            if (field == "translucency") update.translucency = real();
            if (field == "tables") update.sound_table = whole(), update.script_table = whole();
            if (field == "script") update.script = whole(), update.intensity = real();
        }
    }

    AcmInput input(const std::string &op) {
        AcmInput input;
        check(acm_input_init(&input, sizeof input));
        static const std::map<std::string, AcmInputKind> plain = {
            {"auto-run", ACM_INPUT_KIND_AUTO_RUN},       {"escape", ACM_INPUT_KIND_ESCAPE},
            {"cast", ACM_INPUT_KIND_CAST},               {"attack", ACM_INPUT_KIND_ATTACK},
            {"lose-focus", ACM_INPUT_KIND_LOSE_FOCUS},   {"log-off", ACM_INPUT_KIND_LOG_OFF},
            {"charge-jump", ACM_INPUT_KIND_CHARGE_JUMP}, {"finish-jump", ACM_INPUT_KIND_FINISH_JUMP},
            {"cancel-jump", ACM_INPUT_KIND_CANCEL_JUMP}, {"take-out", ACM_INPUT_KIND_TAKE_OUT},
        }, flagged = {
            {"run", ACM_INPUT_KIND_HOLD_RUN},            {"run-by-default", ACM_INPUT_KIND_RUN_BY_DEFAULT},
            {"mouse-look", ACM_INPUT_KIND_MOUSE_LOOK},   {"mouse-walk", ACM_INPUT_KIND_MOUSE_WALK},
        }, measured = {
            {"jump", ACM_INPUT_KIND_JUMP}, {"mouse-turn", ACM_INPUT_KIND_MOUSE_TURN}, {"set-scale", ACM_INPUT_KIND_SET_SCALE},
        };
        if (plain.count(op)) {
            input.kind = plain.at(op);
        } else if (op == "press" || op == "release") {
            input.kind = op == "press" ? ACM_INPUT_KIND_PRESS : ACM_INPUT_KIND_RELEASE;
            input.command = command();
        } else if (flagged.count(op)) {
            input.kind = flagged.at(op);
            input.value = whole();
        } else if (op == "start") {
            input.kind = ACM_INPUT_KIND_START;
            input.command = command();
            input.params.speed = real();
        } else if (op == "stop") {
            input.kind = ACM_INPUT_KIND_STOP;
            input.command = command();
        } else if (measured.count(op)) {
            input.kind = measured.at(op);
            input.extent = real();
        } else if (op == "contact") {
            input.kind = ACM_INPUT_KIND_CONTACT;
            input.value = text() == "air" ? ACM_CONTACT_AIR : ACM_CONTACT_GROUND;
        } else if (op == "move-to") {
            input.kind = ACM_INPUT_KIND_MOVE_TO_POSITION;
            input.location = location();
        } else if (op == "chase") {
            input.kind = ACM_INPUT_KIND_MOVE_TO_OBJECT;
            input.target = whole();
        }
        return input;
    }

    void advance(const std::string &op) {
        uint32_t count = whole();
        double seconds = wide();
        float wall = op == "collide" ? real() : 0;
        while (count--) {
            if (op == "step") check(acm_world_step(world, float(seconds)));
            else if (op == "update") check(acm_world_update(world, seconds));
            else collide(float(seconds), wall);
            print_events();
            for (const AcmObject &object : objects()) print("at", object.id, object.position);
        }
    }

    void collide(float seconds, float wall) {
        check(acm_world_begin_step(world, seconds));
        auto moves = list<AcmMove>([&](AcmMove *out, auto... room) { return acm_world_moves(world, out, sizeof *out, room...); });
        for (AcmMove &move : moves) {
            print("move", move.id, move.to);
            move.to.origin.y = std::min(move.to.origin.y, wall);
        }
        check(acm_world_end_step(world, moves.data(), sizeof(AcmMove), moves.size()));
    }

    template <class Part>
    using Poser = AcmStatus(const AcmWorld *, const AcmPosing *, const uint32_t *, size_t, uint32_t *, Part *, size_t, size_t *);

    void print_poses(uint32_t id) {
        AcmPosing posing;
        check(acm_posing_init(&posing, sizeof posing));
        posing.ahead = info().lead;
        print_pose("whole", id, posing, acm_world_transforms);
        posing.smooth = 1;
        print_pose("smooth", id, posing, acm_world_transforms);
        posing.move_ahead = 1;
        print_pose("matrix", id, posing, acm_world_matrices);
        AcmTransform offset;
        check(acm_world_offset_ahead(world, id, info().lead, &offset));
        print("ahead", offset);
    }

    template <class Part> void print_pose(const char *label, uint32_t id, AcmPosing posing, Poser<Part> *pose) {
        uint32_t parts;
        for (const Part &part : list<Part>([&](auto... room) { return pose(world, &posing, &id, 1, &parts, room...); }))
            print(label, part);
    }

    void print_timing(const AcmRoute &route) {
        AcmTiming timing;
        check(acm_world_time(world, &route, &timing, sizeof timing));
        print("timing", timing.seconds, timing.displacement);
        auto hooks = list<AcmTimedHook>([&](AcmTimedHook *out, auto... room) {
            return acm_world_timed_hooks(world, &route, out, sizeof *out, room...);
        });
        for (const AcmTimedHook &timed : hooks)
            if (!timed.in_cycle) print("timed", timed.seconds, timed.hook);
    }
};

int main(int argc, char **argv) {
    if (argc != 3) return std::fputs("usage: conformance DAT SCRIPT\n", stderr), 2;
    Runner runner(argv[1]);
    std::ifstream script(argv[2]);
    for (std::string line; std::getline(script, line);) {
        if (line.empty() || line[0] == '#') continue;
        std::printf("> %s\n", line.c_str());
        runner.words = std::istringstream(line);
        runner.run(runner.text());
        runner.print_events();
    }
}
