#include "bench/machine/topology.h"

#include <hwloc.h>
#include <hwloc/glibc-sched.h>
#include <pthread.h>
#include <sched.h>

#include "core/memory.h"

const char *const placement_names[] = {"compact", "spread", nullptr};
const char *const page_policy_names[] = {"first-touch", "local", "interleave", nullptr};

static cpu_set_t given_cpus[8]; /* room for 8192 */
static hwloc_topology_t machine;
static Topology layout;
static Placement chosen_placement;
static PagePolicy chosen_pages;

/* With OMP_PROC_BIND set, libgomp's constructor narrows the CPU set before main() runs. */
static void remember_given_cpus() {
    sched_getaffinity(0, sizeof given_cpus, given_cpus);
}
__attribute__((section(".preinit_array"),
               used)) static void (*const at_start)(void) = remember_given_cpus;

int topology_cpu_count() {
    return CPU_COUNT_S(sizeof given_cpus, given_cpus);
}

void topology_choose(Placement placement, PagePolicy pages) {
    chosen_placement = placement;
    chosen_pages = pages;
}

static hwloc_obj_t enclosing(hwloc_obj_type_t type, hwloc_obj_t cpu) {
    hwloc_obj_t object = hwloc_get_ancestor_obj_by_type(machine, type, cpu);
    return object ? object : type == HWLOC_OBJ_CORE ? cpu : hwloc_get_root_obj(machine);
}

/* In falling order of weight. */
enum { SMT_RANK, SLOWNESS, FIRST_PLACE, SECOND_PLACE, RANK_COUNT };

typedef struct {
    int rank[RANK_COUNT];
    hwloc_obj_t cpu;
} RankedCpu;

/* Every core gets a thread before any gets two, and fast cores come before efficient ones. */
static RankedCpu rank_cpu(hwloc_obj_t cpu) {
    hwloc_obj_t socket = enclosing(HWLOC_OBJ_PACKAGE, cpu);
    int in_socket =
        hwloc_get_obj_index_inside_cpuset(machine, socket->cpuset, enclosing(HWLOC_OBJ_CORE, cpu));
    int which_socket = (int)socket->logical_index;
    bool spread = chosen_placement == PLACE_SPREAD;
    return (RankedCpu){.rank = {[SMT_RANK] = hwloc_get_obj_index_inside_cpuset(
                                    machine, enclosing(HWLOC_OBJ_CORE, cpu)->cpuset, cpu),
                                [SLOWNESS] = -hwloc_cpukinds_get_by_cpuset(machine, cpu->cpuset, 0),
                                [FIRST_PLACE] = spread ? in_socket : which_socket,
                                [SECOND_PLACE] = spread ? which_socket : in_socket},
                       .cpu = cpu};
}

static int compare_ranks(const void *a, const void *b) {
    const RankedCpu *left = a, *right = b;
    for (int i = 0; i < RANK_COUNT; i++)
        if (left->rank[i] != right->rank[i])
            return left->rank[i] - right->rank[i];
    return (int)left->cpu->logical_index - (int)right->cpu->logical_index;
}

static void order_cpus() {
    RankedCpu *ranked = ALLOCATE(RankedCpu, layout.cpus);
    for (int i = 0; i < layout.cpus; i++)
        ranked[i] = rank_cpu(hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, i));
    qsort(ranked, layout.cpus, sizeof *ranked, compare_ranks);
    int *order = ALLOCATE(int, layout.cpus), *numa_node = ALLOCATE(int, layout.cpus);
    for (int i = 0; i < layout.cpus; i++) {
        order[i] = (int)ranked[i].cpu->os_index;
        numa_node[i] = hwloc_bitmap_first(ranked[i].cpu->nodeset);
        bool first_of_core = ranked[i].rank[SMT_RANK] == 0;
        layout.cores += first_of_core;
        layout.cores_in_first_socket +=
            first_of_core && enclosing(HWLOC_OBJ_PACKAGE, ranked[i].cpu)->logical_index == 0;
    }
    layout.cpu_order = order;
    layout.numa_node = numa_node;
    free(ranked);
}

static void describe_first_cpu() {
    layout.processor = "unknown";
    for (hwloc_obj_t at = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, 0); at; at = at->parent) {
        const char *model = hwloc_obj_get_info_by_name(at, "CPUModel");
        if (model)
            layout.processor = model;
        if (hwloc_obj_type_is_dcache(at->type) && layout.cache_count < (int)COUNT_OF(layout.caches))
            layout.caches[layout.cache_count++] = (CacheLevel){
                .level = (int)at->attr->cache.depth,
                .sharing = hwloc_bitmap_weight(at->cpuset),
                .type = at->attr->cache.type == HWLOC_OBJ_CACHE_DATA ? "Data" : "Unified",
                .bytes = at->attr->cache.size};
    }
}

static void read_machine() {
    /* The plugins find GPUs and PCI devices, and take longer to load than a small maze to solve. */
    setenv("HWLOC_PLUGINS_PATH", "", 0);
    hwloc_topology_init(&machine);
    hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
    hwloc_topology_load(machine);
    if (hwloc_topology_is_thissystem(machine)) {
        hwloc_cpuset_t given = hwloc_bitmap_alloc();
        hwloc_cpuset_from_glibc_sched_affinity(machine, given, given_cpus, sizeof given_cpus);
        hwloc_topology_restrict(machine, given, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
        hwloc_bitmap_free(given);
    }
    layout.cpus = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PU);
    layout.sockets = (int)greater_of(1, hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PACKAGE));
    layout.numa_nodes = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_NUMANODE);
    order_cpus();
    describe_first_cpu();
}

void topology_load() {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_machine);
}

const Topology *topology() {
    topology_load();
    return &layout;
}

bool topology_pins_threads() {
    return !getenv("OMP_PROC_BIND") && !getenv("OMP_PLACES") && !getenv("GOMP_CPU_AFFINITY");
}

static thread_local int pinned_as = -1;

void topology_pin(int thread) {
    if (pinned_as == thread)
        return;
    pinned_as = thread;
    const Topology *known = topology();
    hwloc_obj_t cpu = hwloc_get_pu_obj_by_os_index(machine, known->cpu_order[thread % known->cpus]);
    if (topology_pins_threads())
        hwloc_set_cpubind(machine, cpu->cpuset, HWLOC_CPUBIND_THREAD);
    const int flags = HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_BYNODESET;
    if (chosen_pages == PAGES_INTERLEAVE)
        hwloc_set_membind(machine, hwloc_get_root_obj(machine)->nodeset, HWLOC_MEMBIND_INTERLEAVE,
                          flags);
    if (chosen_pages == PAGES_LOCAL)
        hwloc_set_membind(machine,
                          hwloc_get_pu_obj_by_os_index(machine, known->cpu_order[0])->nodeset,
                          HWLOC_MEMBIND_BIND, flags);
}

void topology_unpin() {
    pinned_as = -1;
    sched_setaffinity(0, sizeof given_cpus, given_cpus);
}
