/* Throng keeps a scene of actors and primitives in Vulkan buffers, and culls and queries it there.
 * This header is the reference of its C library. It is C99 and C++11, and needs no Vulkan header.
 *
 * Statuses  Every call returns a throng_status, and throng_message says what went wrong.
 * Handles   A handle is a number that is never issued twice, so one that is closed is an error.
 *           A handle of zero is none. A call that opens one leaves it zero if it fails.
 * Structs   Zero one, set its `size` to its sizeof, and fill in what you need: zero is always the
 *           default. Later releases only add members at the end. A struct that is too short is an
 *           error. One from a later header works as long as its extra bytes are zero.
 * Arrays    A stride is the bytes from one element to the next, and 0 means packed. So a call can
 *           read straight from your components, at any alignment. An array of no elements may be
 *           null. Structs that a struct points to are packed. No call keeps a pointer of yours.
 * Batches   A batch that fails has changed nothing, unless it says "in order". Such a one stops at
 *           the first bad element, which the message names, and the earlier elements stand.
 * Threads   Any thread may call. A scene and its pipeline, recorder and answers belong to one
 *           thread at a time, unless the changes go through writers.
 *
 * The library holds a Go runtime, with threads of its own. For your process that means:
 *  - On Linux it handles SIGSEGV, SIGBUS, SIGFPE, SIGPIPE and SIGURG from when it is loaded, and
 *    passes those that are not its own to the handlers that were there. Install yours with
 *    SA_ONSTACK, and pass on to the handler that you replace.
 *  - In the child of a fork, every call is THRONG_ERROR_FORKED. To fork and then exec is fine.
 *  - It cannot be unloaded: dlclose leaves it there, and FreeLibrary must not be called on it.
 *    Under musl, dlopen cannot load it.
 */
#ifndef THRONG_H
#define THRONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef THRONG_API
#ifdef _WIN32
#define THRONG_API __declspec(dllimport)
#else
#define THRONG_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Statuses ------------------------------------------------------------------------------------ */

typedef enum throng_status {
  THRONG_OK = 0,
  THRONG_ERROR = 1,                  /* any failure that is not below, such as a value out of range */
  THRONG_ERROR_NULL = 2,             /* a pointer that is needed is null */
  THRONG_ERROR_HANDLE = 3,           /* a handle is closed, or was never opened */
  THRONG_ERROR_SIZE = 4,             /* a struct's size, a stride or a count cannot be right */
  THRONG_ERROR_STALE_ID = 5,         /* an ID names nothing in the scene */
  THRONG_ERROR_NOT_FINITE = 6,       /* NaN or an infinity */
  THRONG_ERROR_WRONG_OWNER = 7,      /* the device owns the actor, or does not */
  THRONG_ERROR_STATIC = 8,           /* a static actor cannot move */
  THRONG_ERROR_NO_HOST_COPY = 9,     /* the positions are only on the device */
  THRONG_ERROR_CONCURRENT = 10,      /* another thread is changing or stepping the scene */
  THRONG_ERROR_UNFINISHED = 11,      /* throng_finished must first have more of the recorded frames */
  THRONG_ERROR_NO_DEVICE = 12,       /* there is no loader, driver, layer or device that fits */
  THRONG_ERROR_DEVICE_LOST = 13,
  THRONG_ERROR_OUT_OF_MEMORY = 14,   /* Vulkan has none left */
  THRONG_ERROR_TIMEOUT = 15,         /* a wait for the device took too long */
  THRONG_ERROR_UNSUPPORTED = 16,     /* past what the device or this release can do */
  THRONG_ERROR_VALIDATION = 17,      /* the validation layer has complained */
  THRONG_ERROR_DRIVER = 18,          /* any other failed Vulkan call */
  THRONG_ERROR_PANIC = 19,           /* a pointer to memory that is not there, or a fault in Throng */
  THRONG_ERROR_FORKED = 20,          /* this process is the child of a fork */
  THRONG_STATUS_MAX_ENUM = 0x7fffffff
} throng_status;

/* Why this thread's last failed call failed, in UTF-8, or "" if none has. It is valid until the
 * thread's next failure. */
THRONG_API const char *throng_message(void);

/* The release, in memory that lasts. */
THRONG_API throng_status throng_version(const char **version);

/* Handles and IDs ----------------------------------------------------------------------------- */

typedef struct throng_device { uint64_t handle; } throng_device;
typedef struct throng_scene { uint64_t handle; } throng_scene;
typedef struct throng_writer { uint64_t handle; } throng_writer;
typedef struct throng_field { uint64_t handle; } throng_field;
typedef struct throng_pipeline { uint64_t handle; } throng_pipeline;
typedef struct throng_answers { uint64_t handle; } throng_answers;
typedef struct throng_recorder { uint64_t handle; } throng_recorder;
typedef struct throng_counter { uint64_t handle; } throng_counter;
typedef struct throng_scope { uint64_t handle; } throng_scope;

/* An ID names one actor or one primitive of a scene for its whole life, and 0 names none. Actors
 * and primitives are numbered apart, so one number may name one of each. */
typedef uint64_t throng_actor;
typedef uint64_t throng_primitive;

/* An ID's index in the GPU buffers. Another gets the slot after it, but never the ID. */
#define THRONG_SLOT(id) ((uint32_t)(id))

/* Devices ------------------------------------------------------------------------------------- */

enum {
  THRONG_DEVICE_REQUIRE_GPU = 1, /* refuse a software device */
  THRONG_DEVICE_VALIDATE = 2     /* run under the validation layer, whose messages become errors */
};

typedef struct throng_device_desc {
  uint32_t size;
  uint32_t flags;      /* THRONG_DEVICE_* */
  const char *name;    /* an index, a UUID or part of a name; null is the best device there is */
  uint64_t timeout_ms; /* for one wait; 0 is a minute */
} throng_device_desc;

/* Opens a device of Throng's own. Threads may share it, each with its own pipeline. */
THRONG_API throng_status throng_device_open(const throng_device_desc *desc, throng_device *device);

enum {
  THRONG_HOST_DEBUG_UTILS = 1 /* the instance has VK_EXT_debug_utils, so Throng names its objects */
};

/* Your own objects, made through the system's loader for Vulkan 1.1 or later. Enable
 * robustBufferAccess, and to use a frame's draws, drawIndirectFirstInstance. */
typedef struct throng_host {
  uint32_t size;
  uint32_t flags;        /* THRONG_HOST_* */
  void *instance;        /* VkInstance */
  void *physical_device; /* VkPhysicalDevice */
  void *device;          /* VkDevice */
  void *queue;           /* VkQueue */
  uint64_t queue_family; /* which must support compute */
} throng_host;

/* Uses your device and queue. Keep off that queue during a call that submits:
 * throng_pipeline_open, throng_pipeline_close, throng_step, throng_flush and throng_query. */
THRONG_API throng_status throng_device_adopt(const throng_host *host, throng_device *device);

enum { THRONG_DISCRETE = 1, THRONG_INTEGRATED = 2, THRONG_VIRTUAL = 3, THRONG_OTHER = 4, THRONG_SOFTWARE = 5 };

typedef struct throng_device_info {
  uint32_t size;
  uint32_t type;         /* THRONG_DISCRETE to THRONG_SOFTWARE */
  uint64_t memory_bytes; /* of the largest heap that is the device's own */
  char name[256];
  char driver[256];
} throng_device_info;

/* Set the size, and it fills in the rest. */
THRONG_API throng_status throng_device_get_info(throng_device device, throng_device_info *info);

/* Fails, and does nothing, while the device has a pipeline. Adopted objects stay yours to destroy. */
THRONG_API throng_status throng_device_close(throng_device device);

/* Scenes -------------------------------------------------------------------------------------- */

/* A scene lives on the host and needs no device. Its setters mark slots dirty, and the next frame
 * uploads only those. */
THRONG_API throng_status throng_scene_open(throng_scene *scene);

/* Also closes its fields and writers. A pipeline that it still has keeps its last state. */
THRONG_API throng_status throng_scene_close(throng_scene scene);

/* Makes room for so many in all, so that no frame pays for growth. */
THRONG_API throng_status throng_reserve(throng_scene scene, size_t actors, size_t primitives);

/* How many are alive. */
THRONG_API throng_status throng_count(throng_scene scene, size_t *actors, size_t *primitives);

/* Positions are relative to an origin. Set it while the scene is empty, or use throng_rebase. */
THRONG_API throng_status throng_set_origin(throng_scene scene, const double origin[3]);
THRONG_API throng_status throng_get_origin(throng_scene scene, double origin[3]);

/* Actors -------------------------------------------------------------------------------------- */

enum {
  THRONG_MOVABLE = 0, /* it costs in the frames in which it changes */
  THRONG_STATIC = 1,  /* it is sent and derived once, and cannot move */
  THRONG_ANIMATED = 2 /* it is derived in every frame */
};

enum {
  THRONG_OWNER_HOST = 0,  /* it stays where it was last set */
  THRONG_OWNER_DEVICE = 1 /* the device adds its velocity in every frame */
};

typedef struct throng_actor_desc {
  uint32_t size;
  uint32_t mobility; /* for life, and for its primitives too */
  uint32_t owner;
  float position[3];
  float rotation[4]; /* x, y, z, w, of any length; all zero is none */
  float scale[3];    /* all zero is 1 on each axis */
  float velocity[3]; /* in units a second; only if the device owns it */
} throng_actor_desc;

/* Adds actors, and writes their IDs. */
THRONG_API throng_status throng_spawn(throng_scene scene, size_t count, const throng_actor_desc *descs, size_t desc_stride, throng_actor *actors, size_t actor_stride);

/* Removes actors and their primitives. */
THRONG_API throng_status throng_despawn(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride);

/* Says for each ID whether it still names an actor. */
THRONG_API throng_status throng_get_alive(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, bool *alive, size_t alive_stride);

/* Transforms ---------------------------------------------------------------------------------- */

/* How your quaternions lie in memory. */
enum { THRONG_XYZW = 0, THRONG_WXYZ = 1 };

/* A position or a scale is three floats, and a rotation four. Large batches are split across cores.
 * Packed, aligned arrays are read in place, rotations only as THRONG_WXYZ. Others are gathered first. */
THRONG_API throng_status throng_set_positions(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, const float *positions, size_t position_stride);
THRONG_API throng_status throng_set_rotations(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, const float *rotations, size_t rotation_stride, uint32_t order);
THRONG_API throng_status throng_set_scales(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, const float *scales, size_t scale_stride);

/* Moves actors with no motion vector, in order. */
THRONG_API throng_status throng_teleport(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, const float *positions, size_t position_stride);

/* What the host last set, in order. For an actor that the device owns, ask with a query. */
THRONG_API throng_status throng_get_positions(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, float *positions, size_t position_stride);
THRONG_API throng_status throng_get_rotations(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, float *rotations, size_t rotation_stride, uint32_t order);
THRONG_API throng_status throng_get_scales(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, float *scales, size_t scale_stride);

/* Change the owner, in order. The host cannot know where the device has moved an actor, so taking
 * one back needs a position. */
THRONG_API throng_status throng_give_to_device(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, const float *velocities, size_t velocity_stride);
THRONG_API throng_status throng_take_from_device(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, const float *positions, size_t position_stride);

/* Steers actors that the device owns. */
THRONG_API throng_status throng_set_velocities(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, const float *velocities, size_t velocity_stride);

/* Attached actors ----------------------------------------------------------------------------- */

/* Has each passenger ride on its carrier, in order. Its position, rotation and scale keep their
 * values, which from now on are relative to the carrier, for the setters and getters alike. Queries
 * and shaders see them in the world. A carrier's move uploads nothing for its passengers.
 * Chains work, and a cycle is an error. A passenger cannot be static, or owned by the device. */
THRONG_API throng_status throng_attach(throng_scene scene, size_t count, const throng_actor *passengers, size_t passenger_stride, const throng_actor *carriers, size_t carrier_stride);

/* Leaves each passenger where it is in the world, in order. So does despawning its carrier. */
THRONG_API throng_status throng_detach(throng_scene scene, size_t count, const throng_actor *passengers, size_t passenger_stride);

/* Each actor's carrier, or 0 if it has none, in order. */
THRONG_API throng_status throng_get_carriers(throng_scene scene, size_t count, const throng_actor *actors, size_t actor_stride, throng_actor *carriers, size_t carrier_stride);

/* Primitives ---------------------------------------------------------------------------------- */

enum {
  THRONG_PRIMITIVE_HIDDEN = 1, /* from every view and query; its children are not */
  THRONG_PRIMITIVE_DECAL = 2   /* to a shader, its actor's position is its own translation */
};

/* A part of an actor, such as a hull or a turret. */
typedef struct throng_primitive_desc {
  uint32_t size;
  uint32_t flags;          /* THRONG_PRIMITIVE_* */
  throng_actor actor;
  throng_primitive parent; /* another of that actor's, or 0 */
  uint32_t mesh;           /* an index into the pipeline's meshes */
  uint32_t layers;         /* a bit for each of 16; 0 is the first */
  float position[3];       /* relative to the parent, or else to the actor */
  float rotation[4];       /* x, y, z, w; all zero is none */
  float scale[3];          /* all zero is 1 on each axis */
  float bounds[4];         /* a sphere in its own space: x, y, z, radius */
} throng_primitive_desc;

/* Adds primitives in order, and writes the ID of each that it adds. */
THRONG_API throng_status throng_add_primitives(throng_scene scene, size_t count, const throng_primitive_desc *descs, size_t desc_stride, throng_primitive *primitives, size_t primitive_stride);

/* Removes primitives and their descendants, in order. */
THRONG_API throng_status throng_remove_primitives(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride);

/* A primitive as it is now. Set the size, and it fills in the rest. */
THRONG_API throng_status throng_get_primitive(throng_scene scene, throng_primitive primitive, throng_primitive_desc *desc);

/* Turns primitives, as fast as throng_set_rotations turns actors. */
THRONG_API throng_status throng_set_local_rotations(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const float *rotations, size_t rotation_stride, uint32_t order);

/* Each changes one member of throng_primitive_desc, in order. */
THRONG_API throng_status throng_set_local_positions(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const float *positions, size_t position_stride);
THRONG_API throng_status throng_set_local_scales(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const float *scales, size_t scale_stride);
THRONG_API throng_status throng_set_parents(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const throng_primitive *parents, size_t parent_stride);
THRONG_API throng_status throng_set_primitive_meshes(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const uint32_t *meshes, size_t mesh_stride);
THRONG_API throng_status throng_set_bounds(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const float *bounds, size_t bounds_stride);

/* Visibility, in order. A view or a query sees the primitives that are not hidden, and are on a
 * layer of its mask. These derive nothing, and work on static primitives too. */
THRONG_API throng_status throng_set_hidden(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const bool *hidden, size_t hidden_stride);
THRONG_API throng_status throng_set_layers(throng_scene scene, size_t count, const throng_primitive *primitives, size_t primitive_stride, const uint32_t *layers, size_t layers_stride);

/* Writers ------------------------------------------------------------------------------------- */

/* Give each of your jobs' threads a writer, and keep it. Between two frames any number may work at
 * once, on different actors. Wait for them all before any other call on the scene or its pipeline. */
THRONG_API throng_status throng_writer_open(throng_scene scene, throng_writer *writer);
THRONG_API throng_status throng_writer_close(throng_writer writer);

/* Like the scene's setters, but in order, and on the calling thread alone. */
THRONG_API throng_status throng_writer_set_positions(throng_writer writer, size_t count, const throng_actor *actors, size_t actor_stride, const float *positions, size_t position_stride);
THRONG_API throng_status throng_writer_set_rotations(throng_writer writer, size_t count, const throng_actor *actors, size_t actor_stride, const float *rotations, size_t rotation_stride, uint32_t order);
THRONG_API throng_status throng_writer_set_scales(throng_writer writer, size_t count, const throng_actor *actors, size_t actor_stride, const float *scales, size_t scale_stride);
THRONG_API throng_status throng_writer_set_local_rotations(throng_writer writer, size_t count, const throng_primitive *primitives, size_t primitive_stride, const float *rotations, size_t rotation_stride, uint32_t order);

/* Fields -------------------------------------------------------------------------------------- */

enum { THRONG_PER_ACTOR = 0, THRONG_PER_PRIMITIVE = 1 };

/* A column of your own, which travels to the device as positions do. Its elements lie there end to
 * end, by slot, so a shader reads 12 bytes as three floats and not as a vec3. They start as zero. */
typedef struct throng_field_desc {
  uint32_t size;
  uint32_t per;     /* THRONG_PER_* */
  const char *name; /* a letter, and then letters, digits or _ */
  size_t bytes;     /* of an element: a multiple of 4, up to 64 */
} throng_field_desc;

/* Declare fields before the scene has a pipeline. They last as long as the scene. */
THRONG_API throng_status throng_add_field(throng_scene scene, const throng_field_desc *desc, throng_field *field);

/* The IDs are actors' or primitives', as the field is. Only values that differ are sent. */
THRONG_API throng_status throng_set_field(throng_field field, size_t count, const uint64_t *ids, size_t id_stride, const void *values, size_t value_stride);

/* Reads them back from the host, in order. */
THRONG_API throng_status throng_get_field(throng_field field, size_t count, const uint64_t *ids, size_t id_stride, void *values, size_t value_stride);

/* Meshes and views ---------------------------------------------------------------------------- */

/* What is drawn in place of a mesh from some distance to the main view's eye on. */
typedef struct throng_lod {
  uint32_t size;
  float distance;
  uint32_t index_count, first_index;
  int32_t vertex_offset;
} throng_lod;

/* A part of your index buffer. */
typedef struct throng_mesh {
  uint32_t size;
  uint32_t index_count, first_index;
  int32_t vertex_offset;
  const throng_lod *lods; /* up to 7, nearest first */
  size_t lod_count;
} throng_mesh;

/* A primitive is visible if its bounds reach into the frustum, and within the distance. */
typedef struct throng_view {
  uint32_t size;
  uint32_t mask;             /* of layers; 0 is all */
  float view_projection[16]; /* by columns, to Vulkan's clip space; all zero is no frustum */
  float eye[3];              /* all zero takes it from the matrix */
  float max_distance;        /* 0 is no limit */
} throng_view;

/* Pipelines ----------------------------------------------------------------------------------- */

/* How dirty slots reach the device. All leave the same bytes there. */
enum {
  THRONG_UPLOAD_AUTO = 0, /* the cheapest of the last four, as measured on this device */
  THRONG_UPLOAD_PER_ACTOR = 1,
  THRONG_UPLOAD_PER_ACTOR_SYNC = 2,
  THRONG_UPLOAD_FULL = 3,
  THRONG_UPLOAD_RANGES = 4,
  THRONG_UPLOAD_SCATTER = 5,
  THRONG_UPLOAD_DIRECT = 6
};

enum {
  /* The scene drops its copy of the positions, so a move is written once. They then cannot be got
   * from the scene, and go with the pipeline: set them all again before the scene gets another. */
  THRONG_PIPELINE_NO_HOST_COPY = 1,
  /* Each draw becomes two in a row, for the static primitives and for the others. */
  THRONG_PIPELINE_DRAWS_BY_MOBILITY = 2
};

typedef struct throng_pipeline_desc {
  uint32_t size;
  uint32_t flags;            /* THRONG_PIPELINE_* */
  uint32_t upload;           /* THRONG_UPLOAD_* */
  uint32_t in_flight;        /* frames under way at once, up to 3; 0 is 2. With 1, a step waits for its frame. */
  throng_recorder recorder;  /* gets a row for each frame; may be none */
  const throng_mesh *meshes; /* up to 8,192. With no meshes and no views, it never culls. */
  size_t mesh_count;
  const throng_view *views;  /* up to 8, the main one first. With only meshes, one view sees everything. */
  size_t view_count;
} throng_pipeline_desc;

/* Copies the scene to the device and compiles its kernels. A scene has one pipeline at a time.
 * A pipeline goes on after a bad argument. After a failure of the device or of the recorder's file
 * it refuses every call: close it, and open another on the same scene. */
THRONG_API throng_status throng_pipeline_open(throng_device device, throng_scene scene, const throng_pipeline_desc *desc, throng_pipeline *pipeline);

/* Waits for the frames in flight. It is closed afterwards, unless that is THRONG_ERROR_UNFINISHED. */
THRONG_API throng_status throng_pipeline_close(throng_pipeline pipeline);

/* Replaces all the meshes from the next frame on. Frames in flight keep the draws that they have.
 * A list that leaves out the mesh of a living primitive is an error. */
THRONG_API throng_status throng_set_meshes(throng_pipeline pipeline, size_t count, const throng_mesh *meshes, size_t mesh_stride);

/* Replaces all the views with 1 to 8 others from the next frame on. The main one comes first. */
THRONG_API throng_status throng_set_views(throng_pipeline pipeline, size_t count, const throng_view *views, size_t view_stride);

/* Has the next frame move the origin, with no upload, so that nothing appears to move. What you
 * give before that frame is still relative to the old origin. */
THRONG_API throng_status throng_rebase(throng_pipeline pipeline, const float shift[3]);

/* Frames -------------------------------------------------------------------------------------- */

/* Submits a frame of so many seconds: it uploads, moves what the device owns, derives and culls. */
THRONG_API throng_status throng_step(throng_pipeline pipeline, float seconds);

/* Waits until the device has finished every frame that throng_step submitted. */
THRONG_API throng_status throng_flush(throng_pipeline pipeline);

/* A frame in your command buffer. Its arrays are valid until the pipeline records another, and its
 * buffers until the frame is finished. Bind each buffer whole. */
typedef struct throng_frame {
  uint32_t size;
  uint32_t draw_count;      /* of one view: one for each mesh and level of detail, in that order */
  uint64_t number;          /* for throng_finished; the first is 0 */
  uint64_t generation;      /* changes when any buffer does: write your descriptors anew then */
  uint64_t draws;           /* a VkBuffer of VkDrawIndexedIndirectCommand, view after view; 0 with no culling */
  size_t binding_count;     /* of the set that throng.glsl declares; the same in every frame */
  const uint32_t *bindings; /* each is one storage buffer */
  const uint64_t *buffers;  /* the VkBuffer for each binding */
} throng_frame;

/* Like throng_step, but into a VkCommandBuffer of an adopted device, which must be recording and
 * outside a render pass. Set the frame's size, and it fills in the rest. Your later commands can
 * read the frame's buffers with no barrier. Submit the frames in order, on the adopted queue.
 * At most in_flight frames can be unfinished, and none during a call that submits. */
THRONG_API throng_status throng_record(throng_pipeline pipeline, void *command_buffer, float seconds, throng_frame *frame);

/* A field's VkBuffer in the frame that was recorded last. */
THRONG_API throng_status throng_get_field_buffer(throng_pipeline pipeline, throng_field field, uint64_t *buffer);

/* Says that the device is done with a recorded frame, and so with all before it. */
THRONG_API throng_status throng_finished(throng_pipeline pipeline, uint64_t frame_number);

/* Queries ------------------------------------------------------------------------------------- */

/* Queries go by the primitives' world bounds on the device, and need no culling. */

enum {
  THRONG_QUERY_EACH_ACTOR_ONCE = 1 /* only each actor's hit in the lowest slot counts */
};

typedef struct throng_sphere_query {
  uint32_t size;
  uint32_t flags; /* THRONG_QUERY_* */
  uint32_t mask;  /* of layers; 0 is all */
  uint32_t limit; /* on the hits that are listed; 0 is none */
  float center[3];
  float radius;
} throng_sphere_query;

/* A box along the axes. */
typedef struct throng_box_query {
  uint32_t size;
  uint32_t flags, mask, limit; /* as for a sphere */
  float min[3], max[3];
} throng_box_query;

typedef struct throng_frustum_query {
  uint32_t size;
  uint32_t flags, mask, limit; /* as for a sphere */
  float view_projection[16];   /* as for a view, but not zero */
  float eye[3], max_distance;  /* as for a view */
} throng_frustum_query;

/* Makes the query for what a view sees in a rectangle that the player drags. Two opposite corners
 * and the picture's size are in pixels, from the top left. Set the query's size, and it fills in the rest. */
THRONG_API throng_status throng_view_rectangle(const throng_view *view, const float from[2], const float to[2], const float picture_size[2], throng_frustum_query *query);

typedef struct throng_ray {
  uint32_t size;
  uint32_t mask;
  uint32_t nearest;   /* how many hits to list, up to 32; 0 is 1 */
  float origin[3];
  float direction[3]; /* of any length but 0 */
  float max_distance; /* 0 is no limit */
} throng_ray;

typedef struct throng_queries {
  uint32_t size;
  uint32_t flags; /* 0 */
  const throng_sphere_query *spheres;
  size_t sphere_count;
  const throng_box_query *boxes;
  size_t box_count;
  const throng_frustum_query *frustums;
  size_t frustum_count;
  const throng_ray *rays;
  size_t ray_count;
  const throng_actor *actors; /* whose positions to read */
  size_t actor_count, actor_stride;
  const throng_primitive *primitives; /* whose transforms to read */
  size_t primitive_count, primitive_stride;
} throng_queries;

/* Answers hold those to one batch of queries. Use them again, and they reuse their memory. */
THRONG_API throng_status throng_answers_open(throng_answers *answers);
THRONG_API throng_status throng_answers_close(throng_answers answers);

/* Answers for the last frame, at the cost of a submit and a wait. */
THRONG_API throng_status throng_query(throng_pipeline pipeline, const throng_queries *queries, throng_answers answers);

/* Goes with the next frame, with no stall, and is ready once that has finished. A batch with more
 * hits than it had room for is asked again with a later frame. Until they are ready, the answers
 * take no other queries. */
THRONG_API throng_status throng_query_later(throng_pipeline pipeline, const throng_queries *queries, throng_answers answers);

/* These four are the elements of results. They have no size, and never grow. */

typedef struct throng_hit {
  throng_primitive primitive;
  throng_actor actor;
} throng_hit;

typedef struct throng_hits {
  const throng_hit *hits; /* by slot; a ray's are nearest first */
  const float *distances; /* of a ray's hits, and otherwise null; 0 if it starts within the bounds */
  size_t count;           /* of those */
  size_t total;           /* more than the count, if that met the query's limit; a ray's is its count */
} throng_hits;

typedef struct throng_position {
  uint32_t alive; /* on the device; if not, the rest is zero */
  float position[3];
} throng_position;

typedef struct throng_transform {
  uint32_t alive;
  float local_to_world[16]; /* by columns */
} throng_transform;

/* Each array has an element for each query of its kind, in their order. */
typedef struct throng_results {
  uint32_t size;
  uint32_t ready;  /* if not, the rest is zero */
  uint64_t frames; /* how many the pipeline had run */
  const throng_hits *spheres;
  size_t sphere_count;
  const throng_hits *boxes;
  size_t box_count;
  const throng_hits *frustums;
  size_t frustum_count;
  const throng_hits *rays;
  size_t ray_count;
  const throng_position *actors;
  size_t actor_count;
  const throng_transform *primitives;
  size_t primitive_count;
} throng_results;

/* Set the size, and it fills in the rest. The arrays are valid until these answers are next given
 * to this call, or closed. */
THRONG_API throng_status throng_get_results(throng_answers answers, throng_results *results);

/* Timing -------------------------------------------------------------------------------------- */

typedef struct throng_recorder_desc {
  uint32_t size;
  uint32_t warmup;      /* frames at the start that get no row */
  const char *csv_path; /* in UTF-8; the file is replaced. Null writes none. */
} throng_recorder_desc;

/* A recorder times a pipeline's frames, on the host and on the device, as a row for each. */
THRONG_API throng_status throng_recorder_open(const throng_recorder_desc *desc, throng_recorder *recorder);

/* Writes the last rows, and closes its counters and scopes. Close the pipeline first. */
THRONG_API throng_status throng_recorder_close(throng_recorder recorder);

enum {
  THRONG_PHASE_OTHER = 0, /* other_ms: time that nobody claims */
  THRONG_PHASE_SIM = 1,   /* sim_ms: working out what changes */
  THRONG_PHASE_SET = 2    /* set_ms: applying that to the scene */
};

/* Charges the time from now on to a phase. */
THRONG_API throng_status throng_enter_phase(throng_recorder recorder, uint32_t phase);

/* A column of your own, with the sum of what a frame adds. Add it before the first frame ends. */
THRONG_API throng_status throng_add_counter(throng_recorder recorder, const char *name, throng_counter *counter);
THRONG_API throng_status throng_counter_add(throng_counter counter, int64_t amount);

/* Likewise the column <name>_ms, with the time between each begin and its end. */
THRONG_API throng_status throng_add_scope(throng_recorder recorder, const char *name, throng_scope *scope);
THRONG_API throng_status throng_scope_begin(throng_scope scope);
THRONG_API throng_status throng_scope_end(throng_scope scope);

typedef struct throng_metric {
  uint32_t size;
  uint32_t count; /* of the rows with a value in the column; 0 if there is no such column */
  double mean, p50, p95, p99, max;
} throng_metric;

/* Sums a column up, over the frames that have finished. Set the size, and it fills in the rest. */
THRONG_API throng_status throng_get_metric(throng_recorder recorder, const char *column, throng_metric *metric);

#ifdef __cplusplus
}
#endif

#endif
