/* The sweep that turns tiles of pixels into nodes and arcs.
 *
 * It goes once from the top left, visiting only the pixels that are not in the middle of a
 * straight corridor. No corridor is walked. The sweep carries one loose end for each column and
 * row, which knows the far end of its corridor, and splices loose ends at bends.
 *
 * A loose end only ever moves right or down, so x + y measures its progress. Its length is stored
 * less that sum, and needs no update while it moves.
 */
#pragma once

#include <string.h>

#include "kernels/graph/tiles.h"

/* One end of a corridor, seen from the other. Places below FIRST_LOOSE are ports, and the rest
 * are loose ends. Lengths are modulo 2^32. */
typedef struct {
    uint32_t place, length;
} End;

typedef uint32_t Quad __attribute__((vector_size(16), may_alias));
typedef uint64_t Pair __attribute__((vector_size(16)));

#define FIRST_LOOSE (UINT32_C(4) * MOST_PORT_NODES)

/* A finished corridor, from port to port. */
typedef struct {
    uint32_t a, b, length;
} Link;

/* One thread's sweep, kept in registers. */
typedef struct {
    void *arcs, *positions;
    End *loose;
    uint32_t columns, rows, spare; /* places */
    unsigned x_bits;
    uint32_t next_id;
    Quad excess;
    Link *links, *next_link; /* waiting to be stored */
} Sweep;

enum { LINKS_AT_ONCE = 512, LINKS_PER_TILE = 2 * TILE_SIDE * TILE_SIDE + 1 };

ALWAYS_INLINE void store_word(ViewKind view, void *array, size_t index, uint64_t word) {
    if (view == VIEW_WIDE)
        ((uint64_t *)array)[index] = word;
    else
        ((uint32_t *)array)[index] = word;
}

ALWAYS_INLINE uint64_t arc_of(ViewKind view, int64_t port_offset, uint32_t length) {
    return ((uint64_t)port_offset << (view == VIEW_WIDE ? WIDE_COST_BITS : PACKED_COST_BITS)) +
           length;
}

/* Has a bit above a packed cost's if the arc will not pack. */
#define EXCESS_OF(port_distance, length)                                                           \
    (((port_distance) + 4) >> (31 - 2 * PACKED_COST_BITS) | (length))

ALWAYS_INLINE void store_waiting_links(ViewKind view, Sweep *sweep) {
    uint32_t excess = 0;
    for (const Link *next = sweep->links; next < sweep->next_link; next++) {
        const Link link = *next;
        store_word(view, sweep->arcs, link.a,
                   arc_of(view, (int64_t)link.b - (link.a & ~3U), link.length));
        store_word(view, sweep->arcs, link.b,
                   arc_of(view, (int64_t)link.a - (link.b & ~3U), link.length));
        excess |=
            view == VIEW_PACKED ? EXCESS_OF((uint32_t)gap_between(link.a, link.b), link.length) : 0;
    }
    sweep->excess |= excess;
    sweep->next_link = sweep->links;
}

/* If `place` is a loose end, tells it what is at its far end. Otherwise the spare is told. */
ALWAYS_INLINE void tell_loose(Sweep *sweep, uint32_t place, End far) {
    sweep->loose[(uint32_t)pick_if(place >= FIRST_LOOSE, place, sweep->spare) - FIRST_LOOSE] = far;
}

/* Which corridors end in two ports is unpredictable, so all are written and those kept. */
ALWAYS_INLINE void offer_link(Sweep *sweep, Link link) {
    *sweep->next_link = link;
    sweep->next_link += (link.a > link.b ? link.a : link.b) < FIRST_LOOSE;
}

/* Joins two pieces of corridor, given their far ends. */
ALWAYS_INLINE void splice(Sweep *sweep, End a, End b) {
    uint32_t length = a.length + b.length;
    tell_loose(sweep, a.place, (End){b.place, length});
    tell_loose(sweep, b.place, (End){a.place, length});
    offer_link(sweep, (Link){a.place, b.place, length});
}

ALWAYS_INLINE End take_loose(const End *loose, uint32_t progress) {
    return (End){loose->place, loose->length + progress};
}

ALWAYS_INLINE End *loose_at(const Sweep *sweep, uint32_t place) {
    return &sweep->loose[place - FIRST_LOOSE];
}

/* Ties a loose end, if `open`, to the port at `heading` of the newest node. */
ALWAYS_INLINE void tie_off(Sweep *sweep, bool open, End far, Heading heading) {
    const uint32_t port = 4 * sweep->next_id + heading;
    far.place = pick_if(open, far.place, sweep->spare);
    tell_loose(sweep, far.place, (End){port, far.length});
    offer_link(sweep, (Link){port, far.place, far.length});
}

/* In a packed corner graph, ties the newest node to the last ones in its column and its row. If a
 * way is closed here it is closed there, so all four arcs are written either way. The lanes are
 * the headings of the arcs. */
ALWAYS_INLINE void tie_straight(Sweep *sweep, End *column, End *row, uint32_t progress, Quad open) {
    uint64_t words[2]; /* an end is read and written whole, or the load would wait for two stores */
    memcpy(&words[0], column, sizeof *column);
    memcpy(&words[1], row, sizeof *row);
    const Quad ends = (Quad)(Pair){words[0], words[1]};
    const Quad back = 4 * sweep->next_id - (Quad){ends[0], ends[0], ends[2], ends[2]},
               lengths = progress + (Quad){ends[1], ends[1], ends[3], ends[3]},
               own = {UINT32_MAX, 0, UINT32_MAX, 0};
    const Quad offsets = (back ^ own) +
                         (Quad){1, HEADING_UP + HEADING_DOWN, 1, HEADING_LEFT + HEADING_RIGHT},
               arcs = ((offsets << PACKED_COST_BITS) + lengths) & open;
    ((Quad *)sweep->arcs)[sweep->next_id] = arcs & own;
    ((uint32_t *)sweep->arcs)[column->place] = arcs[HEADING_DOWN];
    ((uint32_t *)sweep->arcs)[row->place] = arcs[HEADING_RIGHT];
    sweep->excess |= EXCESS_OF(back, lengths) & open;

    const uint64_t fresh = (uint64_t)-progress << 32 | (uint32_t)(4 * sweep->next_id++);
    memcpy(column, &(uint64_t){fresh + HEADING_DOWN}, sizeof *column);
    memcpy(row, &(uint64_t){fresh + HEADING_RIGHT}, sizeof *row);
}

ALWAYS_INLINE void sweep_tile(ViewKind view, GraphLevel level, Sweep *sweep, Point corner,
                              Neighbourhood tile) {
    const size_t node_size = 4 * (view == VIEW_WIDE ? sizeof(uint64_t) : sizeof(uint32_t));
    const uint32_t first_column = sweep->columns + corner.x,
                   first_row = sweep->rows + corner.y % STRIPE_ROWS;
    End *const columns = loose_at(sweep, first_column), *const rows = loose_at(sweep, first_row);
    const uint64_t nodes = node_pixels(tile, level),
                   origin = (uint64_t)corner.y << sweep->x_bits | corner.x;
    for (uint64_t rest = level == LEVEL_CORNER ? nodes : nodes | bend_pixels(tile); rest;
         rest &= rest - 1) {
        const size_t bit = __builtin_ctzll(rest), x = bit % TILE_SIDE, y = bit / TILE_SIDE;
        const uint32_t progress = corner.x + corner.y + x + y;
        const bool up = tile.up >> bit & 1, left = tile.left >> bit & 1;
        if (level == LEVEL_CORNER || nodes >> bit & 1) {
            store_word(view, sweep->positions, sweep->next_id, origin + (y << sweep->x_bits) + x);
            if (view == VIEW_PACKED && level == LEVEL_CORNER &&
                !UNLIKELY(columns[x].place >= FIRST_LOOSE || rows[y].place >= FIRST_LOOSE)) {
                tie_straight(sweep, &columns[x], &rows[y], progress,
                             (Quad)(-((Pair){tile.up, tile.left} >> bit & 1)));
                continue;
            }
            memset((char *)sweep->arcs + node_size * sweep->next_id, 0, node_size);
            tie_off(sweep, up, take_loose(&columns[x], progress), HEADING_UP);
            tie_off(sweep, left, take_loose(&rows[y], progress), HEADING_LEFT);
            /* Where the way is closed, nothing will pick these up. */
            columns[x] = (End){4 * sweep->next_id + HEADING_DOWN, -progress};
            rows[y] = (End){4 * sweep->next_id++ + HEADING_RIGHT, -progress};
        } else {
            /* A bend has one vertical arm and one horizontal. Each ends here or starts here. */
            End above = take_loose(&columns[x], progress), beside = take_loose(&rows[y], progress);
            splice(sweep,
                   (End){pick_if(up, above.place, first_column + x),
                         pick_if(up, above.length, -progress)},
                   (End){pick_if(left, beside.place, first_row + y),
                         pick_if(left, beside.length, -progress)});
        }
    }
    if (sweep->next_link - sweep->links >= LINKS_AT_ONCE)
        store_waiting_links(view, sweep);
}
