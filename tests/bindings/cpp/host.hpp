// What the conformance runner and the workloads share: an open file, a world, and checked calls.

#pragma once

#include <acmotion.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

inline AcmStatus check(AcmStatus status) {
    if (status >= 0) return status;
    std::fprintf(stderr, "error: %s\n", acm_last_error());
    std::exit(2);
}

// Asks for a list's length, and then for the list.
template <class T, class Call> std::vector<T> list(Call call) {
    size_t count = 0;
    if (AcmStatus status = call(nullptr, 0, &count); status != ACM_STATUS_SHORT_BUFFER) return check(status), std::vector<T>();
    std::vector<T> items(count);
    check(call(items.data(), items.size(), &count));
    items.resize(count);
    return items;
}

struct Host {
    AcmDat *dat;
    AcmWorld *world;

    explicit Host(const char *path) {
        AcmSettings settings;
        check(acm_settings_init(&settings, sizeof settings));
        check(acm_dat_open(path, &dat));
        check(acm_world_new(&settings, &world));
    }

    Host(const Host &) = delete;

    ~Host() {
        acm_world_free(world);
        acm_dat_free(dat);
    }

    template <size_t Batch, class Visit> void each_event(Visit visit) {
        AcmEvent events[Batch];
        size_t count;
        do {
            check(acm_world_drain_events(world, events, sizeof(AcmEvent), Batch, &count));
            for (size_t i = 0; i < count; i++) visit(events[i]);
        } while (count == Batch);
    }

    AcmWorldInfo info() const {
        AcmWorldInfo info;
        check(acm_world_info(world, &info, sizeof info));
        return info;
    }

    std::vector<AcmObject> objects() const {
        return list<AcmObject>([&](AcmObject *out, auto... room) {
            return acm_world_objects(world, out, sizeof *out, room...);
        });
    }
};
