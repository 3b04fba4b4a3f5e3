#include "bench/pictures/canvas.h"

#include "core/usage.h"
#include "maze/formats/colours.h"
#include "maze/formats/png_writer.h"
#include "maze/reading/silhouette.h"
#include "maze/reading/tones.h"

static bool is_scaled(const Canvas *canvas) {
    return canvas->width != canvas->grid->width || canvas->height != canvas->grid->height;
}

/* Enough to see, and too little to be read as ink. */
static void tint(uint8_t colour[3]) {
    colour[0] -= colour[0] / 8;
    colour[1] -= colour[1] / 16;
    colour[2] = lesser_of(colour[2] + 20, 255);
}

/* Tints what is open as it was drawn, and was walled off as the outside. */
static void show_outside(Canvas *canvas) {
    const Grid *grid = canvas->grid;
    for (Point at = {0, 0}; at.y < grid->height; at.y++)
        for (size_t word = 0; word < grid->stride; word++)
            for (uint64_t bits = grid_row(grid, at.y)[word] & ~grid_row(canvas->open, at.y)[word];
                 bits; bits &= bits - 1) {
                const size_t index = (size_t)at.y * grid->width + 64 * word + __builtin_ctzll(bits);
                if (canvas->original)
                    tint(canvas->original + 3 * index);
                else
                    canvas->shades[index] = INK_OUTSIDE;
            }
}

bool canvas_create(Canvas *canvas, const LoadedMaze *loaded, uint64_t fit, bool is_shaded,
                   bool shows_original) {
    const Grid *grid = shows_original && loaded->reading.as_drawn.words ? &loaded->reading.as_drawn
                                                                        : &loaded->maze.grid;
    const bool has_outside = grid != &loaded->maze.grid,
               has_colours = shows_original && loaded->file.at;
    is_shaded |= has_outside && !has_colours;
    const uint64_t longer = greater_of(grid->width, grid->height), side = fit ? fit : longer;
    *canvas = (Canvas){.grid = grid,
                       .width = greater_of(1, grid->width * side / longer),
                       .height = greater_of(1, grid->height * side / longer)};
    if (!usage_require((double)canvas->width * canvas->height +
                           (is_shaded && is_scaled(canvas) ? (double)grid_area(grid) : 0),
                       "the picture"))
        return false;
    canvas->marks = ALLOCATE_ZEROED(uint8_t, (size_t)canvas->width * canvas->height);
    if (is_shaded)
        canvas->shades =
            is_scaled(canvas) ? ALLOCATE_ZEROED(uint8_t, grid_area(grid)) : canvas->marks;
    canvas->open = &loaded->maze.grid;
    if (has_colours && !colours_to_rgb(loaded->format->decode, loaded->file, &canvas->original))
        return false;
    if (has_outside)
        show_outside(canvas);
    return true;
}

void canvas_free(Canvas *canvas) {
    if (canvas->shades != canvas->marks)
        free(canvas->shades);
    free(canvas->marks);
    free(canvas->original);
}

static Point in_maze(const Canvas *canvas, uint64_t x, uint64_t y) {
    return (Point){(2 * x + 1) * canvas->grid->width / (2 * (uint64_t)canvas->width),
                   (2 * y + 1) * canvas->grid->height / (2 * (uint64_t)canvas->height)};
}

/* How far ink runs from the middle: to the limit, or to a wall if it spares them. */
static uint32_t extent(const Canvas *canvas, Point middle, Heading heading, uint32_t limit,
                       bool spares_walls) {
    const bool is_across = HEADING_DX[heading] != 0;
    for (; (is_across ? middle.x : middle.y) != limit; middle = point_step(middle, heading)) {
        const Point next = point_step(middle, heading);
        if (spares_walls && !grid_is_open(canvas->open, in_maze(canvas, next.x, next.y)))
            break;
    }
    return is_across ? middle.x : middle.y;
}

/* Inks a square about a pixel of the maze, `reach` pixels of the picture beyond it. */
static void dab(const Canvas *canvas, Point at, uint32_t reach, bool spares_walls, uint8_t ink) {
    const uint64_t left = (uint64_t)at.x * canvas->width / canvas->grid->width,
                   top = (uint64_t)at.y * canvas->height / canvas->grid->height,
                   right = divide_up((at.x + UINT64_C(1)) * canvas->width, canvas->grid->width),
                   bottom = divide_up((at.y + UINT64_C(1)) * canvas->height, canvas->grid->height);
    const Box box = {left - lesser_of(left, reach), top - lesser_of(top, reach),
                     lesser_of(right + reach, canvas->width),
                     lesser_of(bottom + reach, canvas->height)};
    const Point middle = {(left + right - 1) / 2, (top + bottom - 1) / 2};
    const uint32_t last_row = extent(canvas, middle, HEADING_DOWN, box.bottom - 1, spares_walls);
    for (Point row = {middle.x, extent(canvas, middle, HEADING_UP, box.top, spares_walls)};
         row.y <= last_row; row.y++) {
        const uint32_t first = extent(canvas, row, HEADING_LEFT, box.left, spares_walls),
                       last = extent(canvas, row, HEADING_RIGHT, box.right - 1, spares_walls);
        memset(canvas->marks + (size_t)row.y * canvas->width + first, ink, last + 1 - first);
    }
}

void canvas_draw_route(Canvas *canvas, const Route *route) {
    const Grid *grid = canvas->open;
    /* A shortest path hugs the walls, so half of a thick line is lost in them. */
    uint32_t corridor =
        corridor_width(grid, (Box){0, grid->height / 2 - lesser_of(grid->height / 2, 256),
                                   grid->width, lesser_of(grid->height, grid->height / 2 + 256)});
    uint32_t reach =
        lesser_of((uint64_t)corridor * canvas->width / grid->width / 4, 2 + canvas->width / 200);
    const bool is_shrunk = canvas->width < grid->width,
               is_thin = !is_scaled(canvas) && (reach == 0 || corridor == 1);
    reach = is_shrunk
                ? greater_of(reach, route->steps < 20 * (uint64_t)(grid->width + grid->height))
            : corridor > 1 ? reach
                           : 0;
    const double ink_per_step = (RAMP_LENGTH - 2.001) / (double)greater_of(route->steps, 1);
    Point at = route->start;
    for (uint64_t i = 0; i <= route->steps;
         at = i < route->steps ? point_step(at, route->headings[i]) : at, i++) {
        uint8_t ink = INK_PATH + 1 + (uint8_t)(ink_per_step * (double)i);
        if (is_thin)
            canvas->marks[(size_t)at.y * canvas->width + at.x] = ink;
        else
            dab(canvas, at, reach, !is_shrunk, ink);
    }
    dab(canvas, route->start, 0, false, INK_PATH);
    dab(canvas, at, 0, false, INK_PATH + RAMP_LENGTH - 1);
}

void canvas_draw_openings(Canvas *canvas, const Points *openings) {
    for (size_t i = 0; i < openings->count; i++)
        dab(canvas, openings->at[i], greater_of(canvas->width, canvas->height) / 100, false,
            INK_OPENING);
}

typedef struct {
    const Canvas *canvas;
    uint8_t palette[256][3];
} Painting;

static void fill_palette(uint8_t palette[256][3]) {
    static const struct {
        int first;
        uint8_t from[3], to[3];
    } ramps[] = {
        {INK_FORWARD, {255, 244, 170}, {230, 145, 0}},
        {INK_BACKWARD, {205, 245, 225}, {0, 158, 115}},
        {INK_PATH, {0, 0, 255}, {255, 0, 0}},
    };
    memcpy(palette[INK_OPEN], (uint8_t[]){255, 255, 255}, 3);
    tint(memcpy(palette[INK_OUTSIDE], palette[INK_OPEN], 3));
    memcpy(palette[INK_OPENING], (uint8_t[]){255, 0, 0}, 3);
    for (size_t ramp = 0; ramp < COUNT_OF(ramps); ramp++)
        for (int i = 0; i < RAMP_LENGTH; i++)
            for (int channel = 0; channel < 3; channel++)
                palette[ramps[ramp].first + i][channel] =
                    ramps[ramp].from[channel] +
                    (ramps[ramp].to[channel] - ramps[ramp].from[channel]) * i / (RAMP_LENGTH - 1);
}

static void fill_palette_row(void *context, uint32_t y, uint8_t *restrict out) {
    const Canvas *canvas = ((const Painting *)context)->canvas;
    const uint8_t *bits = (const uint8_t *)grid_row(canvas->grid, y),
                  *marks = canvas->marks + (size_t)y * canvas->width;
    const size_t width = canvas->width;
    for (size_t x = 0; x < width; x += 8) {
        uint64_t eight = bitmap_flags_of(bits[x / 8]);
        if (x + 8 <= width)
            memcpy(out + x, &eight, 8);
        else
            memcpy(out + x, &eight, width - x);
    }
    for (size_t x = 0; x < width; x++)
        out[x] = marks[x] > out[x] ? marks[x] : out[x];
}

static inline const uint8_t *colour_at(const Painting *painting, Point at) {
    const Canvas *canvas = painting->canvas;
    const size_t index = (size_t)at.y * canvas->grid->width + at.x;
    const uint8_t shade = canvas->shades ? canvas->shades[index] : INK_NONE;
    if (canvas->original && !shade)
        return canvas->original + 3 * index;
    return painting->palette[greater_of(shade, bitmap_test(grid_row(canvas->grid, at.y), at.x))];
}

/* Walls too fine to see would only turn the picture dark, so open pixels may count for more. */
static void average_block(const Painting *painting, Point centre, uint32_t side,
                          unsigned open_weight, uint8_t *out) {
    const Grid *grid = painting->canvas->grid;
    const uint32_t left = centre.x - lesser_of(centre.x, side / 2),
                   top = centre.y - lesser_of(centre.y, side / 2);
    uint64_t sums = 0, weights = 0; /* the three channels' sums take 20 bits each */
    for (uint32_t y = top; y < lesser_of(top + side, grid->height); y++)
        for (uint32_t x = left; x < lesser_of(left + side, grid->width); x++) {
            const uint8_t *colour = colour_at(painting, (Point){x, y});
            const uint64_t weight = 1 + (open_weight - 1) * bitmap_test(grid_row(grid, y), x);
            sums += weight * (colour[0] | (uint64_t)colour[1] << 20 | (uint64_t)colour[2] << 40);
            weights += weight;
        }
    for (int channel = 0; channel < 3; channel++)
        out[channel] = (sums >> 20 * channel & 0xfffff) / greater_of(weights, 1);
}

/* A picture with colours of its own, at its own size. */
static void fill_original_row(void *context, uint32_t y, uint8_t *out) {
    const Painting *painting = context;
    const Canvas *canvas = painting->canvas;
    const uint8_t *marks = canvas->marks + (size_t)y * canvas->width;
    memcpy(out, canvas->original + 3 * (size_t)y * canvas->width, 3 * (size_t)canvas->width);
    for (size_t x = 0; x < canvas->width; x++, out += 3)
        if (marks[x])
            memcpy(out, painting->palette[marks[x]], 3);
        else if (ramp_place(out) < RAMP_BETWEEN) /* it would be read back as an end of the path */
            out[1] = 1;
}

/* A shrunk picture averages an even block of pixels, which is half wall however a maze's grid
 * falls. */
static void fill_scaled_row(void *context, uint32_t y, uint8_t *out) {
    const Painting *painting = context;
    const Canvas *canvas = painting->canvas;
    const uint32_t shrinkage = divide_up(canvas->grid->width, canvas->width),
                   block = shrinkage == 1 ? 1 : lesser_of(divide_up(shrinkage, 2) * 2, 8);
    for (uint32_t x = 0; x < canvas->width; x++, out += 3) {
        const uint8_t mark = canvas->marks[(size_t)y * canvas->width + x];
        const Point centre = in_maze(canvas, x, y);
        if (mark || block == 1) {
            memcpy(out, mark ? painting->palette[mark] : colour_at(painting, centre), 3);
            continue;
        }
        average_block(painting, centre, block, shrinkage > 3 && !canvas->original ? 8 : 1, out);
    }
}

bool canvas_save(const Canvas *canvas, const char *path, int threads) {
    Painting painting = {.canvas = canvas};
    fill_palette(painting.palette);
    const bool has_palette = !canvas->original && !is_scaled(canvas);
    PngImage image = {.width = canvas->width,
                      .height = canvas->height,
                      .bits_per_pixel = has_palette ? 8 : 24,
                      .palette = has_palette ? (const uint8_t (*)[3])painting.palette : nullptr,
                      .fill_row = has_palette         ? fill_palette_row
                                  : is_scaled(canvas) ? fill_scaled_row
                                                      : fill_original_row,
                      .context = &painting,
                      .threads = threads};
    Output output;
    if (!output_open(&output, path))
        return false;
    png_write(output.stream, image);
    return output_close(&output, true);
}
