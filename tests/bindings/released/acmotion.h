// The declarations of release 0.1.0's header, without its comments and its catalogues. Never edit it.
#pragma once
#include <stddef.h>
#include <stdint.h>
enum AcmStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_STATUS_OK = 0,
  ACM_STATUS_BAD_POINTER = -1,
  ACM_STATUS_BAD_ARGUMENT = -2,
  ACM_STATUS_BAD_NUMBER = -3,
  ACM_STATUS_BAD_DATA = -4,
  ACM_STATUS_UNKNOWN_OBJECT = -5,
  ACM_STATUS_SHORT_BUFFER = -6,
  ACM_STATUS_MISSING_RECORDS = -7,
  ACM_STATUS_NO_ROUTE = -8,
  ACM_STATUS_INTERNAL = -9,
  ACM_STATUS_NO_TABLE = 7,
  ACM_STATUS_NOT_ON_GROUND = 36,
  ACM_STATUS_CANCELLED = 54,
  ACM_STATUS_TARGET_LOST = 55,
  ACM_STATUS_TARGET_NOT_FOUND = 56,
  ACM_STATUS_TELEPORTED = 60,
  ACM_STATUS_TOO_FAR = 61,
  ACM_STATUS_CROUCH_IN_COMBAT = 63,
  ACM_STATUS_SIT_IN_COMBAT = 64,
  ACM_STATUS_SLEEP_IN_COMBAT = 65,
  ACM_STATUS_EMOTE_IN_COMBAT = 66,
  ACM_STATUS_TABLE_REFUSED = 67,
  ACM_STATUS_TOO_MANY_ACTIONS = 69,
  ACM_STATUS_CONSTRAINED = 71,
  ACM_STATUS_JUMP_BLOCKED = 72,
  ACM_STATUS_CANNOT_JUMP = 73,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmStatus AcmStatus;
#else
typedef int32_t AcmStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_EVENT_KIND_OTHER = 0,
  ACM_EVENT_KIND_HOOK = 1,
  ACM_EVENT_KIND_DONE = 2,
  ACM_EVENT_KIND_REFUSED = 3,
  ACM_EVENT_KIND_SET_HEADING = 4,
  ACM_EVENT_KIND_PLACE = 5,
  ACM_EVENT_KIND_LAUNCH = 6,
  ACM_EVENT_KIND_SET_VELOCITY = 7,
  ACM_EVENT_KIND_TELEPORTED = 8,
  ACM_EVENT_KIND_MOVE_ENDED = 9,
  ACM_EVENT_KIND_JUMPED = 10,
  ACM_EVENT_KIND_SEND_STATE = 11,
  ACM_EVENT_KIND_SERVER_CONTROL = 12,
  ACM_EVENT_KIND_PACKET = 13,
  ACM_EVENT_KIND_HAZARD = 14,
  ACM_EVENT_KIND_NEEDS_RECORD = 15,
  ACM_EVENT_KIND_CREATED = 16,
  ACM_EVENT_KIND_DELETED = 17,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmEventKind AcmEventKind;
#else
typedef uint32_t AcmEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmReceipt
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_RECEIPT_NOT_MOTION = 0,
  ACM_RECEIPT_APPLIED = 1,
  ACM_RECEIPT_ECHO = 2,
  ACM_RECEIPT_DEFERRED = 3,
  ACM_RECEIPT_DROPPED = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmReceipt AcmReceipt;
#else
typedef uint32_t AcmReceipt;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmContact
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_CONTACT_GROUND = 0,
  ACM_CONTACT_SLOPE = 1,
  ACM_CONTACT_AIR = 2,
  ACM_CONTACT_ABSENT = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmContact AcmContact;
#else
typedef uint32_t AcmContact;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmHoldKey
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_HOLD_KEY_CURRENT = 0,
  ACM_HOLD_KEY_NONE = 1,
  ACM_HOLD_KEY_RUN = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmHoldKey AcmHoldKey;
#else
typedef uint32_t AcmHoldKey;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmInputKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_INPUT_KIND_START = 1,
  ACM_INPUT_KIND_START_INTERPRETED = 2,
  ACM_INPUT_KIND_STOP = 3,
  ACM_INPUT_KIND_STOP_INTERPRETED = 4,
  ACM_INPUT_KIND_STOP_COMPLETELY = 5,
  ACM_INPUT_KIND_MOVE_TO_OBJECT = 6,
  ACM_INPUT_KIND_MOVE_TO_POSITION = 7,
  ACM_INPUT_KIND_TURN_TO_OBJECT = 8,
  ACM_INPUT_KIND_TURN_TO_HEADING = 9,
  ACM_INPUT_KIND_STICK_TO = 10,
  ACM_INPUT_KIND_PRESS = 11,
  ACM_INPUT_KIND_RELEASE = 12,
  ACM_INPUT_KIND_HOLD_RUN = 13,
  ACM_INPUT_KIND_TAKE_CONTROL = 14,
  ACM_INPUT_KIND_CHARGE_JUMP = 15,
  ACM_INPUT_KIND_RELEASE_JUMP = 16,
  ACM_INPUT_KIND_JUMP = 17,
  ACM_INPUT_KIND_CONTACT = 18,
  ACM_INPUT_KIND_ENTER_WORLD = 19,
  ACM_INPUT_KIND_LEAVE_WORLD = 20,
  ACM_INPUT_KIND_TELEPORT = 21,
  ACM_INPUT_KIND_SET_PHYSICS = 22,
  ACM_INPUT_KIND_SET_LOCAL = 23,
  ACM_INPUT_KIND_SET_ABILITIES = 24,
  ACM_INPUT_KIND_EXHAUSTION = 25,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmInputKind AcmInputKind;
#else
typedef uint32_t AcmInputKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmMovementKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_MOVEMENT_KIND_STATE = 0,
  ACM_MOVEMENT_KIND_MOVE_TO_OBJECT = 6,
  ACM_MOVEMENT_KIND_MOVE_TO_POSITION = 7,
  ACM_MOVEMENT_KIND_TURN_TO_OBJECT = 8,
  ACM_MOVEMENT_KIND_TURN_TO_HEADING = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmMovementKind AcmMovementKind;
#else
typedef uint32_t AcmMovementKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmNumbering
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_NUMBERING_FINAL = 0,
  ACM_NUMBERING_SEPTEMBER2013 = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmNumbering AcmNumbering;
#else
typedef uint32_t AcmNumbering;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmReportKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_REPORT_KIND_STATE = 1,
  ACM_REPORT_KIND_JUMP = 2,
  ACM_REPORT_KIND_POSITION = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmReportKind AcmReportKind;
#else
typedef uint32_t AcmReportKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
enum AcmUpdateKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ACM_UPDATE_KIND_MOTION = 1,
  ACM_UPDATE_KIND_POSITION = 2,
  ACM_UPDATE_KIND_POSITION_AND_MOTION = 3,
  ACM_UPDATE_KIND_VECTOR = 4,
  ACM_UPDATE_KIND_STATE = 5,
  ACM_UPDATE_KIND_CREATE = 6,
  ACM_UPDATE_KIND_RECREATE = 7,
  ACM_UPDATE_KIND_DELETE = 8,
  ACM_UPDATE_KIND_PLAYER = 9,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum AcmUpdateKind AcmUpdateKind;
#else
typedef uint32_t AcmUpdateKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus
typedef struct AcmDat AcmDat;
typedef struct AcmWorld AcmWorld;
typedef struct AcmHook {
  uint32_t animation;
  uint32_t frame;
  uint32_t kind;
  int32_t direction;
  uint32_t id;
  uint32_t part;
  uint32_t handle;
  uint32_t on;
  float values[7];
} AcmHook;
typedef struct AcmVec3 {
  float x;
  float y;
  float z;
} AcmVec3;
typedef struct AcmQuat {
  float w;
  float x;
  float y;
  float z;
} AcmQuat;
typedef struct AcmPosition {
  uint32_t cell;
  struct AcmVec3 origin;
  struct AcmQuat rotation;
} AcmPosition;
typedef struct AcmEvent {
  AcmEventKind kind;
  uint32_t id;
  uint32_t command;
  AcmStatus status;
  uint32_t value;
  float amount;
  struct AcmHook hook;
  struct AcmPosition position;
  struct AcmVec3 velocity;
  struct AcmVec3 spin;
} AcmEvent;
typedef struct AcmLocation {
  uint32_t cell;
  struct AcmVec3 origin;
} AcmLocation;
typedef struct AcmMoveParams {
  uint32_t flags;
  float distance_to_object;
  float min_distance;
  float fail_distance;
  float speed;
  float walk_run_threshold;
  float desired_heading;
} AcmMoveParams;
typedef struct AcmAbilities {
  float run_rate;
  uint32_t jump_skill;
  float load;
  uint32_t pk_timer;
} AcmAbilities;
typedef struct AcmInput {
  uint32_t size;
  uint32_t kind;
  uint32_t command;
  uint32_t hold;
  uint32_t target;
  uint32_t value;
  float extent;
  struct AcmLocation location;
  struct AcmMoveParams params;
  struct AcmAbilities abilities;
  uint32_t stamp;
} AcmInput;
typedef struct AcmSequences {
  uint16_t position;
  uint16_t movement;
  uint16_t state;
  uint16_t vector;
  uint16_t teleport;
  uint16_t control;
  uint16_t force;
  uint16_t instance;
} AcmSequences;
typedef struct AcmMotionState {
  uint32_t style;
  uint32_t forward;
  float forward_speed;
  uint32_t sidestep;
  float sidestep_speed;
  uint32_t turn;
  float turn_speed;
} AcmMotionState;
typedef struct AcmAction {
  uint32_t command;
  float speed;
  uint16_t stamp;
  uint16_t autonomous;
} AcmAction;
typedef struct AcmMovement {
  uint32_t kind;
  uint32_t style;
  struct AcmMotionState state;
  uint32_t long_jump;
  const struct AcmAction *actions;
  uint32_t action_count;
  uint32_t target;
  struct AcmLocation location;
  float heading;
  float run_rate;
  struct AcmMoveParams params;
} AcmMovement;
typedef struct AcmUpdate {
  uint32_t size;
  uint32_t kind;
  struct AcmSequences sequences;
  const struct AcmMovement *movement;
  const struct AcmPosition *position;
  uint32_t autonomous;
  uint32_t grounded;
  uint32_t placement;
  uint32_t physics;
  struct AcmVec3 velocity;
  struct AcmVec3 spin;
  uint32_t table;
  uint32_t setup;
  uint32_t creature;
  uint32_t parent;
  float scale;
  uint32_t reserved;
} AcmUpdate;
typedef struct AcmReport {
  uint32_t size;
  uint32_t kind;
  uint32_t sequence;
  float extent;
  struct AcmVec3 velocity;
} AcmReport;
typedef struct AcmSpawn {
  uint32_t size;
  uint32_t table;
  uint32_t setup;
  uint32_t creature;
  uint32_t local;
  float scale;
  uint32_t physics;
  uint32_t contact;
  struct AcmPosition position;
  struct AcmAbilities abilities;
} AcmSpawn;
typedef struct AcmObject {
  uint32_t id;
  AcmContact contact;
  struct AcmPosition position;
  struct AcmMotionState state;
  uint32_t style;
  uint32_t substate;
  uint32_t pending;
  uint32_t part_count;
  uint32_t animation;
  double frame;
} AcmObject;
typedef struct AcmPosing {
  uint32_t size;
  uint32_t smooth;
  uint32_t own_axes;
  float ahead;
  uint32_t move_ahead;
} AcmPosing;
typedef struct AcmTransform {
  struct AcmVec3 origin;
  struct AcmQuat rotation;
} AcmTransform;
typedef struct AcmMatrix {
  float elements[16];
} AcmMatrix;
typedef struct AcmMove {
  uint32_t id;
  uint32_t contact;
  struct AcmPosition from;
  struct AcmPosition to;
} AcmMove;
typedef struct AcmRoute {
  uint32_t size;
  uint32_t table;
  uint32_t setup;
  uint32_t style;
  uint32_t from;
  uint32_t motion;
  float speed;
} AcmRoute;
typedef struct AcmTiming {
  double seconds;
  double period;
  struct AcmTransform displacement;
  struct AcmVec3 velocity;
  float turn_rate;
  uint32_t hook_count;
  uint32_t holds;
  uint32_t missing_link;
} AcmTiming;
typedef struct AcmTimedHook {
  double seconds;
  uint32_t in_cycle;
  struct AcmHook hook;
} AcmTimedHook;
typedef struct AcmSettings {
  uint32_t size;
  uint32_t strict_retail;
  double frame_epsilon;
  uint32_t numbering;
  uint32_t poses;
  uint32_t flat_ground;
  uint32_t limit_range;
  uint64_t max_objects;
} AcmSettings;
typedef struct AcmWorldInfo {
  double now;
  uint64_t object_count;
  float lead;
  uint32_t player;
} AcmWorldInfo;
#ifdef __cplusplus
extern "C" {
#endif // __cplusplus
AcmStatus acm_command_parse(uint32_t numbering, const char *name, uint32_t *out);
AcmStatus acm_command_name(uint32_t numbering,
                           uint32_t command,
                           char *out,
                           size_t capacity,
                           size_t *count);
AcmStatus acm_run_rate(uint32_t run_skill, float load, float *out);
AcmStatus acm_world_drain_events(struct AcmWorld *world,
                                 struct AcmEvent *out,
                                 size_t size,
                                 size_t capacity,
                                 size_t *count);
AcmStatus acm_world_set_explaining(struct AcmWorld *world, uint32_t on);
AcmStatus acm_world_drain_explanations(struct AcmWorld *world,
                                       uint32_t detailed,
                                       char *out,
                                       size_t capacity,
                                       size_t *count);
AcmStatus acm_world_status_text(const struct AcmWorld *world,
                                uint32_t id,
                                char *out,
                                size_t capacity,
                                size_t *count);
AcmStatus acm_input_init(struct AcmInput *out, size_t size);
AcmStatus acm_world_apply(struct AcmWorld *world, uint32_t id, const struct AcmInput *input);
AcmStatus acm_update_init(struct AcmUpdate *out, size_t size);
AcmStatus acm_world_receive_bytes(struct AcmWorld *world,
                                  const uint8_t *bytes,
                                  size_t length,
                                  AcmReceipt *receipt);
AcmStatus acm_world_receive(struct AcmWorld *world,
                            uint32_t id,
                            const struct AcmUpdate *update,
                            AcmReceipt *receipt);
AcmStatus acm_report_init(struct AcmReport *out, size_t size);
AcmStatus acm_world_encode_report(const struct AcmWorld *world,
                                  uint32_t id,
                                  const struct AcmReport *report,
                                  uint8_t *out,
                                  size_t capacity,
                                  size_t *count);
AcmStatus acm_movement_init(struct AcmMovement *out);
AcmStatus acm_world_obey(struct AcmWorld *world, uint32_t id, const struct AcmMovement *movement);
AcmStatus acm_spawn_init(struct AcmSpawn *out, size_t size);
AcmStatus acm_world_spawn(struct AcmWorld *world, uint32_t id, const struct AcmSpawn *spawn);
AcmStatus acm_world_remove(struct AcmWorld *world, uint32_t id);
AcmStatus acm_world_place(struct AcmWorld *world, uint32_t id, const struct AcmPosition *position);
AcmStatus acm_world_set_body(struct AcmWorld *world, uint32_t id, uint32_t table, uint32_t setup);
AcmStatus acm_world_object(const struct AcmWorld *world,
                           uint32_t id,
                           struct AcmObject *out,
                           size_t size);
AcmStatus acm_world_objects(const struct AcmWorld *world,
                            struct AcmObject *out,
                            size_t size,
                            size_t capacity,
                            size_t *count);
AcmStatus acm_posing_init(struct AcmPosing *out, size_t size);
AcmStatus acm_world_offset_ahead(const struct AcmWorld *world,
                                 uint32_t id,
                                 float seconds,
                                 struct AcmTransform *out);
AcmStatus acm_world_transforms(const struct AcmWorld *world,
                               const struct AcmPosing *posing,
                               const uint32_t *ids,
                               size_t id_count,
                               uint32_t *part_counts,
                               struct AcmTransform *out,
                               size_t capacity,
                               size_t *count);
AcmStatus acm_world_matrices(const struct AcmWorld *world,
                             const struct AcmPosing *posing,
                             const uint32_t *ids,
                             size_t id_count,
                             uint32_t *part_counts,
                             struct AcmMatrix *out,
                             size_t capacity,
                             size_t *count);
AcmStatus acm_dat_open(const char *path, struct AcmDat **out);
AcmStatus acm_dat_from_bytes(const uint8_t *bytes, size_t length, struct AcmDat **out);
void acm_dat_free(struct AcmDat *dat);
AcmStatus acm_world_load(struct AcmWorld *world,
                         const struct AcmDat *dat,
                         uint32_t table,
                         uint32_t setup);
AcmStatus acm_world_load_waiting(struct AcmWorld *world, const struct AcmDat *dat, size_t *absent);
AcmStatus acm_world_add_record(struct AcmWorld *world, const uint8_t *bytes, size_t length);
AcmStatus acm_world_mark_unavailable(struct AcmWorld *world, uint32_t record);
AcmStatus acm_world_missing(const struct AcmWorld *world,
                            uint32_t table,
                            uint32_t setup,
                            uint32_t *out,
                            size_t capacity,
                            size_t *count);
AcmStatus acm_world_needed_records(const struct AcmWorld *world,
                                   uint32_t *out,
                                   size_t capacity,
                                   size_t *count);
AcmStatus acm_world_snapshot(const struct AcmWorld *world,
                             uint8_t *out,
                             size_t capacity,
                             size_t *count);
AcmStatus acm_world_restore(struct AcmWorld *world, const uint8_t *bytes, size_t length);
AcmStatus acm_world_missing_for_snapshot(const struct AcmWorld *world,
                                         const uint8_t *bytes,
                                         size_t length,
                                         uint32_t *out,
                                         size_t capacity,
                                         size_t *count);
AcmStatus acm_world_load_for_snapshot(struct AcmWorld *world,
                                      const struct AcmDat *dat,
                                      const uint8_t *bytes,
                                      size_t length);
const char *acm_last_error(void);
AcmStatus acm_world_update(struct AcmWorld *world, double seconds);
AcmStatus acm_world_step(struct AcmWorld *world, float seconds);
AcmStatus acm_world_begin_step(struct AcmWorld *world, float seconds);
AcmStatus acm_world_moves(struct AcmWorld *world,
                          struct AcmMove *out,
                          size_t size,
                          size_t capacity,
                          size_t *count);
AcmStatus acm_world_end_step(struct AcmWorld *world,
                             const struct AcmMove *moves,
                             size_t size,
                             size_t count);
AcmStatus acm_route_init(struct AcmRoute *out, size_t size);
AcmStatus acm_world_time(struct AcmWorld *world,
                         const struct AcmRoute *route,
                         struct AcmTiming *out,
                         size_t size);
AcmStatus acm_world_timed_hooks(struct AcmWorld *world,
                                const struct AcmRoute *route,
                                struct AcmTimedHook *out,
                                size_t size,
                                size_t capacity,
                                size_t *count);
AcmStatus acm_settings_init(struct AcmSettings *out, size_t size);
AcmStatus acm_world_new(const struct AcmSettings *settings, struct AcmWorld **out);
AcmStatus acm_world_new_sibling(const struct AcmWorld *world, struct AcmWorld **out);
void acm_world_free(struct AcmWorld *world);
AcmStatus acm_world_info(const struct AcmWorld *world, struct AcmWorldInfo *out, size_t size);
#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
