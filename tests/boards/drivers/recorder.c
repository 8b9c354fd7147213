// Preloaded in place of libEGL on arm64. Prints every GL and EGL call, the driver's debug messages, and the tiles of
// each job that lima or vc4 gives the kernel. recording.rs reads the lines.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <drm/lima_drm.h>
#include <drm/vc4_drm.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/param.h>

#define note(format, ...) dprintf(2, "@" format "\n", ##__VA_ARGS__)
#define is(one, other) (strcmp(one, other) == 0)

// Integers and floats travel in separate registers, so one signature passes on the arguments of any function.
#define PARAMETERS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k, long l, \
    double p, double q, double r, double s
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, p, q, r, s
typedef long (*Function)();

static Function from_egl(const char *name) {
    static void *library;
    if (!library) library = dlopen("/usr/lib/aarch64-linux-gnu/libEGL.so.1", RTLD_NOW);
    return dlsym(library, name);
}

static Function from_gl(const char *name) {
    return (Function)from_egl("eglGetProcAddress")(name);
}

static void note_message(int source, int type, int id, int severity, int length, const char *text) {
    note("message %d %.*s", type, (int)strcspn(text, "\n"), text);
}

enum {
    GL_DEBUG_OUTPUT = 0x92E0, GL_DEBUG_OUTPUT_SYNCHRONOUS = 0x8242, GL_DONT_CARE = 0x1100, GL_RGB8 = 0x8051,
    GL_FRAMEBUFFER = 0x8D40, GL_RENDERBUFFER = 0x8D41, GL_RENDERBUFFER_WIDTH = 0x8D42, GL_RENDERBUFFER_HEIGHT = 0x8D43,
    GL_COLOR_ATTACHMENT0 = 0x8CE0, GL_DEPTH_ATTACHMENT = 0x8D00, GL_ACTIVE_UNIFORMS = 0x8B86, GL_SAMPLER_2D = 0x8B5E,
    GL_RENDERER = 0x1F01,
};

static void listen_to_driver(void) {
    from_gl("glEnable")(GL_DEBUG_OUTPUT);
    from_gl("glEnable")(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    from_gl("glDebugMessageControlKHR")(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, 1);
    from_gl("glDebugMessageCallbackKHR")(note_message, NULL);
    note("renderer %s", (char *)from_gl("glGetString")(GL_RENDERER));
}

// A real screen has no alpha, so its format is one that no layer has. vc4's shaders depend on that.
static void drop_alpha_from_screen(int depth) {
    int width, height, color;
    from_gl("glBindRenderbuffer")(GL_RENDERBUFFER, depth);
    from_gl("glGetRenderbufferParameteriv")(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &width);
    from_gl("glGetRenderbufferParameteriv")(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &height);
    // A smaller target stands in for a screen on a board too, and has alpha there.
    if (width <= 64) return;
    // A second colour buffer would count against the limit.
    if (getenv("RECORDED_MEBIBYTES")) return;
    from_gl("glGenRenderbuffers")(1, &color);
    from_gl("glBindRenderbuffer")(GL_RENDERBUFFER, color);
    from_gl("glRenderbufferStorage")(GL_RENDERBUFFER, GL_RGB8, width, height);
    from_gl("glFramebufferRenderbuffer")(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
}

// Says whether the program has tracks in its vertices, whether it reads a texture, and whether that is a video.
static void note_program(int program) {
    int count = 0, rides = 0, samples = 0, is_video = 0;
    from_gl("glGetProgramiv")(program, GL_ACTIVE_UNIFORMS, &count);
    for (int index = 0; index < count; index++) {
        int size, type;
        char name[64];
        from_gl("glGetActiveUniform")(program, index, sizeof name, NULL, &size, &type, name);
        rides |= is(name, "u_kernel[0]");
        is_video |= is(name, "u_coding[0]");
        samples |= type == GL_SAMPLER_2D;
    }
    note("program %d %d %d %d", program, rides, samples, is_video);
}

// placard deletes one object a call.
static int takes_names(const char *name) {
    return is(name, "glDeleteTextures") || is(name, "glDeleteBuffers") || strstr(name, "glDeleteVertexArrays");
}

static long record(const char *name, Function function, PARAMETERS) {
    if (takes_names(name)) note("%s %d", name, *(int *)b);
    else note("%s %d %d %d %d", name, (int)a, (int)b, (int)c, (int)d);
    long result = ((long (*)(PARAMETERS))function)(ARGUMENTS);
    if (is(name, "glLinkProgram")) note_program(a);
    if (is(name, "eglMakeCurrent") && d) listen_to_driver();
    if (is(name, "glFramebufferRenderbuffer") && (int)b == GL_DEPTH_ATTACHMENT && (int)d) drop_alpha_from_screen(d);
    return result;
}

#define EGL(name) long egl##name(PARAMETERS) { return record("egl" #name, from_egl("egl" #name), ARGUMENTS); }
EGL(BindAPI) EGL(BindTexImage) EGL(ChooseConfig) EGL(CopyBuffers) EGL(CreateContext) EGL(CreatePbufferFromClientBuffer)
EGL(CreatePbufferSurface) EGL(CreatePixmapSurface) EGL(CreateWindowSurface) EGL(DestroyContext) EGL(DestroySurface)
EGL(GetConfigAttrib) EGL(GetConfigs) EGL(GetCurrentContext) EGL(GetCurrentDisplay) EGL(GetCurrentSurface)
EGL(GetDisplay) EGL(GetError) EGL(Initialize) EGL(MakeCurrent) EGL(QueryAPI) EGL(QueryContext) EGL(QueryString)
EGL(QuerySurface) EGL(ReleaseTexImage) EGL(ReleaseThread) EGL(SurfaceAttrib) EGL(SwapBuffers) EGL(SwapInterval)
EGL(Terminate) EGL(WaitClient) EGL(WaitGL) EGL(WaitNative)

// Each function that is looked up gets a door of three instructions, which passes its number in a spare register.
static struct { const char *name; Function function; } behind[8192];
extern char doors[][12] __attribute__((visibility("hidden")));
asm(".text; .balign 4; doors: .set number, 0; .rept 8192; mov x16, number; fmov d4, x16; b enter;"
    ".set number, number + 1; .endr");

__attribute__((used)) static long enter(PARAMETERS, double door) {
    long number;
    memcpy(&number, &door, sizeof number);
    return record(behind[number].name, behind[number].function, ARGUMENTS);
}

void *eglGetProcAddress(const char *name) {
    static _Atomic int used;
    Function function = from_gl(name);
    if (!function) return NULL;
    int number = used++;
    if (number >= 8192) abort();
    behind[number].name = strdup(name);
    behind[number].function = function;
    return doors[number];
}

// The fake kernel gives lima's buffers no addresses. These say which buffer an address lies in.
enum { ADDRESS_BITS = 20, BUFFERS = 1 << (32 - ADDRESS_BITS) };
static __u64 map_offsets[BUFFERS];
static __u32 lengths[BUFFERS];

// Each of a Mali-450's cores has a list of its tiles, unless the job is the whole target.
static void note_lima_job(int device, struct drm_lima_m450_pp_frame *frame) {
    enum { TILE = 0xB8, END = 0xBC };
    if (frame->use_dlbu) return (void)note("job 0 0 4096 4096");
    unsigned left = ~0u, bottom = ~0u, right = 0, top = 0;
    for (unsigned core = 0; core < frame->num_pp; core++) {
        __u32 address = frame->plbu_array_address[core], length = lengths[address >> ADDRESS_BITS];
        char *buffer = mmap(NULL, length, PROT_READ, MAP_SHARED, device, map_offsets[address >> ADDRESS_BITS]);
        if (buffer == MAP_FAILED) abort();
        for (__u32 *entry = (__u32 *)(buffer + address % (1 << ADDRESS_BITS)); entry[1] >> 24 != END; entry += 4) {
            if (entry[1] >> 24 != TILE) abort();
            unsigned x = entry[1] & 0xFF, y = entry[1] >> 8 & 0xFF;
            left = MIN(left, x), bottom = MIN(bottom, y), right = MAX(right, x + 1), top = MAX(top, y + 1);
        }
        munmap(buffer, length);
    }
    note("job %u %u %u %u", 16 * left, 16 * bottom, 16 * right, 16 * top);
}

// The real kernel has only its CMA to give to vc4. RECORDED_MEBIBYTES sets such a limit.
static int ioctl_within_limit(int device, unsigned long request, void *argument) {
    static long sizes[1 << 16], total;
    const char *limit = getenv("RECORDED_MEBIBYTES");
    struct drm_vc4_create_bo *made = limit && request == DRM_IOCTL_VC4_CREATE_BO ? argument : NULL;
    struct drm_gem_close *closed = limit && request == DRM_IOCTL_GEM_CLOSE ? argument : NULL;
    if (made && total + made->size > atol(limit) << 20) return errno = ENOMEM, -1;
    int result = ioctl(device, request, argument);
    if (made || closed) {
        long *size = &sizes[(unsigned short)(made ? made->handle : closed->handle)];
        total -= *size;
        total += *size = made ? made->size : 0;
    }
    return result;
}

int drmIoctl(int device, unsigned long request, void *argument) {
    const char *driver = getenv("RECORDED_DRIVER");
    int result = ioctl_within_limit(device, request, argument);
    if (is(driver, "vc4") && request == DRM_IOCTL_VC4_SUBMIT_CL) {
        struct drm_vc4_submit_cl *job = argument;
        note("job %d %d %d %d", 64 * job->min_x_tile, 64 * job->min_y_tile, 64 * (job->max_x_tile + 1),
             64 * (job->max_y_tile + 1));
    } else if (is(driver, "lima") && request == DRM_IOCTL_LIMA_GEM_CREATE) {
        struct drm_lima_gem_create *buffer = argument;
        if (buffer->handle >= BUFFERS) abort();
        lengths[buffer->handle] = buffer->size;
    } else if (is(driver, "lima") && request == DRM_IOCTL_LIMA_GEM_INFO) {
        struct drm_lima_gem_info *buffer = argument;
        buffer->va = buffer->handle << ADDRESS_BITS;
        map_offsets[buffer->handle] = buffer->offset;
    } else if (is(driver, "lima") && request == DRM_IOCTL_LIMA_GEM_SUBMIT) {
        struct drm_lima_gem_submit *job = argument;
        if (job->pipe == LIMA_PIPE_PP) note_lima_job(device, (void *)job->frame);
    }
    return result;
}
