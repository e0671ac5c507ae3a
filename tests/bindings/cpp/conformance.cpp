// Plays a conformance script through the C interface. ../README.md gives both formats.

#include "host.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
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
    case ACM_EVENT_KIND_PACKET: return print("packet", e.id, e.value);
    case ACM_EVENT_KIND_NEEDS_RECORD: return print("needs-record", e.id, e.value);
    case ACM_EVENT_KIND_SEND_STATE: return print("send-state", e.id);
    case ACM_EVENT_KIND_CREATED: return print("created", e.id);
    case ACM_EVENT_KIND_DELETED: return print("deleted", e.id);
    default: return print("other", e.id);
    }
}

struct Runner : Host {
    using Host::Host;
    std::istringstream words;
    std::vector<uint8_t> saved;

    std::string text() {
        std::string word;
        words >> word;
        return word;
    }
    uint32_t whole() { return uint32_t(std::stoul(text(), nullptr, 0)); }
    float real() { return float(std::stod(text())); }
    uint32_t command() {
        uint32_t value;
        check(acm_command_parse(ACM_NUMBERING_FINAL, text().c_str(), &value));
        return value;
    }

    void print_events() {
        // So few that most lists take several calls.
        each_event<3>(print_event);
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
            receive(text());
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
            std::printf("snapshot ");
            for (uint8_t byte : saved) std::printf("%02x", byte);
            std::puts("");
        } else if (op == "restore") {
            check(acm_world_restore(world, saved.data(), saved.size()));
        } else if (op == "time") {
            print_timing({sizeof(AcmRoute), whole(), whole(), command(), 0, command(), real()});
        } else if (op == "explain") {
            check(acm_world_set_explaining(world, whole()));
        } else if (op == "status") {
            uint32_t id = whole();
            std::puts(list<char>([&](auto... room) { return acm_world_status_text(world, id, room...); }).data());
        } else {
            uint32_t id = whole();
            AcmInput given = input(op);
            print("result", check(acm_world_apply(world, id, &given)));
        }
    }

    void spawn(uint32_t id) {
        AcmSpawn spawn;
        check(acm_spawn_init(&spawn, sizeof spawn));
        spawn.table = whole();
        spawn.setup = whole();
        std::string kind = text();
        spawn.local = kind == "player";
        spawn.creature = kind != "object";
        spawn.position = {whole(), {real(), real(), real()}, {real(), real(), real(), real()}};
        check(acm_world_spawn(world, id, &spawn));
    }

    void receive(const std::string &hex) {
        std::vector<uint8_t> bytes;
        for (size_t at = 0; at < hex.size(); at += 2) bytes.push_back(uint8_t(std::stoul(hex.substr(at, 2), nullptr, 16)));
        AcmReceipt receipt;
        check(acm_world_receive_bytes(world, bytes.data(), bytes.size(), &receipt));
        print("receipt", receipt);
    }

    AcmInput input(const std::string &op) {
        AcmInput input;
        check(acm_input_init(&input, sizeof input));
        if (op == "press" || op == "release") {
            input.kind = op == "press" ? ACM_INPUT_KIND_PRESS : ACM_INPUT_KIND_RELEASE;
            input.command = command();
        } else if (op == "run") {
            input.kind = ACM_INPUT_KIND_HOLD_RUN;
            input.value = whole();
        } else if (op == "start") {
            input.kind = ACM_INPUT_KIND_START;
            input.command = command();
            input.params.speed = real();
        } else if (op == "stop") {
            input.kind = ACM_INPUT_KIND_STOP;
            input.command = command();
        } else if (op == "jump") {
            input.kind = ACM_INPUT_KIND_JUMP;
            input.extent = real();
        } else if (op == "contact") {
            input.kind = ACM_INPUT_KIND_CONTACT;
            input.value = text() == "air" ? ACM_CONTACT_AIR : ACM_CONTACT_GROUND;
        } else if (op == "move-to") {
            input.kind = ACM_INPUT_KIND_MOVE_TO_POSITION;
            input.location = {whole(), {real(), real(), real()}};
        } else if (op == "chase") {
            input.kind = ACM_INPUT_KIND_MOVE_TO_OBJECT;
            input.target = whole();
        }
        return input;
    }

    void advance(const std::string &op) {
        uint32_t count = whole();
        double seconds = std::stod(text());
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
        AcmWorldInfo info;
        check(acm_world_info(world, &info, sizeof info));
        AcmPosing posing;
        check(acm_posing_init(&posing, sizeof posing));
        posing.ahead = info.lead;
        print_pose("whole", id, posing, acm_world_transforms);
        posing.smooth = 1;
        print_pose("smooth", id, posing, acm_world_transforms);
        posing.move_ahead = 1;
        print_pose("matrix", id, posing, acm_world_matrices);
        AcmTransform offset;
        check(acm_world_offset_ahead(world, id, info.lead, &offset));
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
