// SPDX-License-Identifier: GPL-2.0
/* iio-custom top: the ports by traffic, with bars against the capacity of their links */
#include <curses.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "meter.h"

#define DEFAULT_INTERVAL_MS	1000
#define FIRST_INTERVAL_MS	250
#define HEADING_LINES		2

/* Columns, each with the gap after it */
#define RATE_WIDTH	11
#define LINK_WIDTH	13
#define SHARE_WIDTH	8
#define MIN_BAR_WIDTH	9
#define MAX_NAME_WIDTH	21

enum flow { TO_HOST, TO_DEVICE, NR_FLOWS };

/* A write sends data the way of the request, and a read the other way. */
static const enum flow flows[NR_DIRECTIONS] = {
	[IB_WRITE] = TO_HOST,
	[OB_READ] = TO_HOST,
	[IB_READ] = TO_DEVICE,
	[OB_WRITE] = TO_DEVICE,
};

static const char *const flow_titles[NR_FLOWS] = { "TO HOST", "TO DEVICE" };

enum color { GREEN = 1, YELLOW, RED };

struct row {
	char label[LABEL_SIZE];
	char names[MAX_NAME_WIDTH];
	struct link link;
	double rate[NR_FLOWS];
	bool missed[NR_FLOWS];	/* a direction of it was not counted */
	double share;		/* the smallest of its directions */
};

/* The widths of the columns; 0 for one that is left out */
struct columns {
	int device, name, link, rate, bar, share;
};

struct view {
	struct row *rows;
	int nr_rows;
	int scrolled;
};

static int clamp(int value, int low, int high)
{
	if (value > high)
		value = high;
	return value < low ? low : value;
}

static int busiest_first(const void *left, const void *right)
{
	const struct row *a = left, *b = right;
	double more = b->rate[TO_HOST] + b->rate[TO_DEVICE] - a->rate[TO_HOST] - a->rate[TO_DEVICE];

	return (more > 0) - (more < 0) ?: strcmp(a->label, b->label);
}

static void fill_row(struct row *row, const struct counter counters[NR_DIRECTIONS])
{
	port_label(row->label, counters->port);
	port_names(row->names, sizeof(row->names), counters->port);
	/* Each time, since a GPU slows its link down when idle */
	row->link = port_link(counters->port);
	row->share = 1;

	for (enum direction direction = 0; direction < NR_DIRECTIONS; direction++) {
		const struct reading *reading = &counters[direction].last;

		row->rate[flows[direction]] += reading->bytes_per_second;
		row->missed[flows[direction]] |= !reading->running;
		if (counted_share(reading) < row->share)
			row->share = counted_share(reading);
	}
}

static void fill_view(struct view *view, const struct meter *meter)
{
	free(view->rows);
	view->nr_rows = meter->nr_counters / NR_DIRECTIONS;
	view->rows = new_array(view->nr_rows, sizeof(struct row));
	for (int i = 0; i < view->nr_rows; i++)
		fill_row(&view->rows[i], &meter->counters[i * NR_DIRECTIONS]);
	qsort(view->rows, view->nr_rows, sizeof(struct row), busiest_first);
}

/* Returns @width if @count columns of it fit in @room, and takes them from there; else 0. */
static int claim(int *room, int count, int width)
{
	if (count * width > *room)
		return 0;
	*room -= count * width;
	return width;
}

/* Hands out the terminal's width, to the most needed column first. */
static struct columns fit_columns(const struct view *view)
{
	int device = strlen("DEVICE "), name = strlen("NAME "), room = COLS + 1;
	struct columns columns;

	for (const struct row *row = view->rows; row < view->rows + view->nr_rows; row++) {
		device = clamp(strlen(row->label) + 1, device, LABEL_SIZE);
		name = clamp(strlen(row->names) + 1, name, MAX_NAME_WIDTH);
	}
	columns.rate = claim(&room, NR_FLOWS, RATE_WIDTH);
	columns.device = claim(&room, 1, clamp(room, 0, device));
	columns.name = claim(&room, 1, name);
	columns.share = claim(&room, 1, SHARE_WIDTH);
	columns.bar = claim(&room, NR_FLOWS, MIN_BAR_WIDTH);
	columns.link = claim(&room, 1, LINK_WIDTH);
	if (columns.bar)
		columns.bar += room / NR_FLOWS;
	return columns;
}

/* Draws a cell at *@x of line @y, and moves *@x past its gap. */
static void cell(int y, int *x, int width, bool right, const char *text)
{
	if (width > 1)
		mvprintw(y, *x, right ? "%*.*s" : "%-*.*s", width - 1, width - 1, text);
	*x += width;
}

static void draw_bar(int y, int x, int width, double load)
{
	int inside = width - strlen("[] ");
	/* Rounded up, but for a trickle: one mark says that the link is in use. */
	int filled = load < 0.001 ? 0 : clamp(load * inside + 0.999, 1, inside);
	enum color color = load < 0.6 ? GREEN : load < 0.85 ? YELLOW : RED;
	char percent[16];
	int length = snprintf(percent, sizeof(percent), "%.0f%%", load * 100);

	mvaddch(y, x, '[');
	mvhline(y, x + 1, '|' | COLOR_PAIR(color), filled);
	mvaddstr(y, x + 1 + inside - length, percent);
	mvaddch(y, x + 1 + inside, ']');
}

static void draw_row(int y, const struct columns *columns, const struct row *row)
{
	char text[RATE_SIZE];
	int x = 0;

	/* In a narrow column, the end of an address says more than its domain. */
	cell(y, &x, columns->device, false,
	     row->label + clamp(strlen(row->label) + 1 - columns->device, 0, strlen(row->label)));
	cell(y, &x, columns->name, false, row->names);
	cell(y, &x, columns->link, false, row->link.text);
	for (enum flow flow = 0; flow < NR_FLOWS; flow++) {
		cell(y, &x, columns->rate, true,
		     row->missed[flow] ? "-" : format_rate(text, row->rate[flow]));
		if (columns->bar && row->link.capacity && !row->missed[flow])
			draw_bar(y, x, columns->bar, row->rate[flow] / row->link.capacity);
		x += columns->bar;
	}
	snprintf(text, sizeof(text), "%d%%", (int)(row->share * 100));
	cell(y, &x, columns->share, true, text);
}

static void draw_heading(const struct columns *columns, const struct view *view)
{
	char *title = new_text("iio-custom top   %d port%s   q quits%s", view->nr_rows,
			       view->nr_rows == 1 ? "" : "s",
			       view->nr_rows > LINES - HEADING_LINES ? ", arrows scroll" : "");
	int x = 0;

	mvaddnstr(0, 0, title, COLS);
	free(title);

	attron(A_REVERSE);
	mvhline(1, 0, ' ' | A_REVERSE, COLS);
	cell(1, &x, columns->device, false, "DEVICE");
	cell(1, &x, columns->name, false, "NAME");
	cell(1, &x, columns->link, false, "LINK");
	for (enum flow flow = 0; flow < NR_FLOWS; flow++) {
		cell(1, &x, columns->rate, true, flow_titles[flow]);
		x += columns->bar;
	}
	cell(1, &x, columns->share, true, "COUNTED");
	attroff(A_REVERSE);
}

static void draw(struct view *view)
{
	struct columns columns = fit_columns(view);
	int visible = LINES - HEADING_LINES;

	view->scrolled = clamp(view->scrolled, 0, view->nr_rows - visible);
	erase();
	draw_heading(&columns, view);
	for (int i = 0; i < visible && view->scrolled + i < view->nr_rows; i++)
		draw_row(HEADING_LINES + i, &columns, &view->rows[view->scrolled + i]);
	refresh();
}

static void leave_screen(void)
{
	endwin();
}

static void enter_screen(void)
{
	if (!newterm(NULL, stdout, stdin))
		die("unknown kind of terminal: set TERM, to xterm for example");
	atexit(leave_screen);
	cbreak();
	noecho();
	keypad(stdscr, true);
	curs_set(0);
	start_color();
	use_default_colors();
	init_pair(GREEN, COLOR_GREEN, -1);
	init_pair(YELLOW, COLOR_YELLOW, -1);
	init_pair(RED, COLOR_RED, -1);
}

/* Redraws on keys and resizes for @interval_ms. Returns false to quit. */
static bool interact(struct view *view, unsigned int interval_ms)
{
	__u64 deadline = now_ns() + interval_ms * NSEC_PER_MSEC, now;

	while ((now = now_ns()) < deadline) {
		draw(view);
		timeout((deadline - now) / NSEC_PER_MSEC + 1);
		switch (getch()) {
		case 'q':
		case 'Q':
			return false;
		case KEY_UP:
			view->scrolled--;
			break;
		case KEY_DOWN:
			view->scrolled++;
			break;
		case KEY_PPAGE:
			view->scrolled -= LINES - HEADING_LINES;
			break;
		case KEY_NPAGE:
			view->scrolled += LINES - HEADING_LINES;
			break;
		case ERR:
			/* After a hangup */
			if (!isatty(STDIN_FILENO))
				return false;
		}
	}
	return true;
}

int top_command(const struct options *options)
{
	unsigned int interval_ms = FIRST_INTERVAL_MS;
	struct view view = {};
	struct meter meter;

	meter_start(&meter, options->operands, ALL_DIRECTIONS);
	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		die("top needs a terminal: use 'iio-custom stat' in a pipe or a script");
	meter_move_close(&meter);
	enter_screen();

	fill_view(&view, &meter);
	while (interact(&view, interval_ms)) {
		interval_ms = options->interval_ms ?: DEFAULT_INTERVAL_MS;
		meter_sample(&meter);
		fill_view(&view, &meter);
		meter_follow_hotplug(&meter);
	}
	free(view.rows);
	meter_stop(&meter);
	return EXIT_SUCCESS;
}
