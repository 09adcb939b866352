// SPDX-License-Identifier: GPL-2.0
#include <limits.h>
#include <string.h>
#include <sys/param.h>

#include "link.h"

/* A link takes longer than this to train anew. */
#define MEMO_NS		(5 * NSEC_PER_MSEC)
#define MEMOS		(2 * MAX_HOPS)

struct memo {
	char address[ADDRESS_SIZE];
	const char *which;
	struct link link;
	__u64 expires;
};

struct route route_to(const struct device *device)
{
	const char *position = NULL, *upwards[MAX_HOPS];
	struct route route = {};
	unsigned int count = 0;
	__u64 bdf;

	/* A VMD is in another domain than its root ports, and no link leads to it. */
	while (count < MAX_HOPS && next_function_up(device->path, &position, &bdf) &&
	       !((bdf ^ device->bdf) & IIO_CUSTOM_BDF_DOMAIN))
		upwards[count++] = position;

	route.nr_links = count / 2;
	for (unsigned int hop = 0; count--; hop++)
		snprintf(route.hops[hop], ADDRESS_SIZE, "%.*s", (int)strcspn(upwards[count], "/"),
			 upwards[count]);
	return route;
}

static struct link read_link(const char *address, const char *which)
{
	char *speed = sysfs_try_read(PCI_DIR "/%s/%s_link_speed", address, which);
	struct link link = {
		.gigatransfers = speed ? strtod(speed, NULL) : 0,
		.width = sysfs_number(0, PCI_DIR "/%s/%s_link_width", address, which),
	};

	free(speed);
	return link.gigatransfers && link.width ? link : (struct link) {};
}

/* Devices behind one switch share most of their route, and each file of sysfs is dear. */
static struct link recall_link(const char *address, const char *which)
{
	static struct memo memos[MEMOS];
	struct memo *oldest = memos;
	__u64 now = now_ns();

	for (struct memo *memo = memos; memo < memos + MEMOS; memo++) {
		if (memo->expires > now && !strcmp(memo->address, address) &&
		    !strcmp(memo->which, which))
			return memo->link;
		if (memo->expires < oldest->expires)
			oldest = memo;
	}
	*oldest = (struct memo) {
		.which = which, .link = read_link(address, which), .expires = now + MEMO_NS,
	};
	snprintf(oldest->address, ADDRESS_SIZE, "%s", address);
	return oldest->link;
}

struct link link_now(const char *address)
{
	return recall_link(address, "current");
}

struct link link_limit(const char *address)
{
	return recall_link(address, "max");
}

bool link_is_degraded(const struct route *route, unsigned int index, struct link *possible)
{
	struct link now = link_now(route->hops[2 * index]);
	struct link upper = link_limit(route->hops[2 * index]);
	struct link lower = link_limit(route->hops[2 * index + 1]);

	possible->gigatransfers = MIN(upper.gigatransfers, lower.gigatransfers);
	possible->width = MIN(upper.width, lower.width);
	return now.width &&
	       (now.gigatransfers < possible->gigatransfers || now.width < possible->width);
}

/* The upper end of the route's first degraded link, or NULL */
static const char *degraded_hop(const struct route *route, struct link *possible)
{
	for (unsigned int index = 0; index < route->nr_links; index++) {
		if (link_is_degraded(route, index, possible))
			return route->hops[2 * index];
	}
	return NULL;
}

bool route_is_degraded(const struct route *route)
{
	struct link possible;

	return degraded_hop(route, &possible);
}

char *link_text(char text[LINK_TEXT_SIZE], struct link link)
{
	snprintf(text, LINK_TEXT_SIZE, "%g GT/s x%u", link.gigatransfers, link.width);
	return text;
}

/* The bytes a second that a lane's line code leaves for packets */
static double lane_capacity(double gigatransfers)
{
	double raw = gigatransfers * 1e9 / 8;

	if (gigatransfers < 8)
		return raw * 8 / 10;
	return gigatransfers < 64 ? raw * 128 / 130 : raw * 242 / 256;
}

enum wanted { NAMED, DRIVEN, PHYSICAL };

static bool is_wanted(const struct device *device, enum wanted wanted)
{
	char *driver;
	bool is_driven;

	if (wanted == NAMED)
		return device->is_named;
	if (device->physical || wanted == PHYSICAL)
		return !device->physical;
	driver = driver_name(device->address);
	is_driven = driver;
	free(driver);
	return is_driven;
}

/* A device without a driver moves nothing, so its link adds no room for the others. */
static struct route *routes_of(const struct port *port, size_t *count)
{
	struct route *routes = NULL;

	*count = 0;
	for (enum wanted wanted = NAMED; wanted <= PHYSICAL && !*count; wanted++) {
		for (const struct device *device = port->devices; device; device = device->next) {
			if (is_wanted(device, wanted))
				*append(routes, *count) = route_to(device);
		}
	}
	return routes;
}

/*
 * The most that @routes carry together from link @index down: links in a row give the narrowest,
 * and links side by side their sum. Routes that share a link are next to each other.
 */
static struct bottleneck find_bottleneck(const struct route *routes, size_t count,
					 unsigned int index)
{
	struct bottleneck all = {};
	unsigned int branches = 0;

	for (size_t first = 0, end = 0; first < count; first = end, branches++) {
		struct bottleneck own, below;
		const char *upper;
		struct link link;

		if (index >= routes[first].nr_links)
			return (struct bottleneck) {};
		upper = routes[first].hops[2 * index];
		while (end < count && !strcmp(routes[end].hops[2 * index], upper))
			end++;
		link = link_now(upper);
		if (!link.width)
			return (struct bottleneck) {};

		own.capacity = link.width * lane_capacity(link.gigatransfers);
		link_text(own.text, link);
		below = find_bottleneck(routes + first, end - first, index + 1);
		if (below.capacity && below.capacity < own.capacity)
			own = below;
		own.capacity += all.capacity;
		all = own;
	}
	if (branches > 1)
		snprintf(all.text, sizeof(all.text), "%u links", branches);
	return all;
}

struct bottleneck port_bottleneck(const struct port *port)
{
	struct bottleneck bottleneck = {};
	size_t count;
	struct route *routes = routes_of(port, &count);

	/* The chipset's devices, for one, share a link that cannot be seen. */
	if (!port->has_several_entries || count == 1)
		bottleneck = find_bottleneck(routes, count, 0);
	free(routes);
	return bottleneck;
}

bool port_degraded_link(const struct port *port, struct link *now, struct link *possible)
{
	size_t count;
	struct route *routes = routes_of(port, &count);
	bool is_degraded = false;

	for (size_t i = 0; i < count && !is_degraded; i++) {
		const char *hop = degraded_hop(&routes[i], possible);

		is_degraded = hop;
		if (hop)
			*now = link_now(hop);
	}
	free(routes);
	return is_degraded;
}

bool port_is_degraded(const struct port *port)
{
	struct link now, possible;

	return port_degraded_link(port, &now, &possible);
}

static bool route_has_small_payload(const struct route *route, unsigned int *possible)
{
	unsigned int hop = 2 * route->nr_links;

	if (!hop || read_payload(route->hops[hop - 1]).now != SMALLEST_PAYLOAD)
		return false;
	*possible = UINT_MAX;
	while (hop--) {
		unsigned int most = read_payload(route->hops[hop]).most;

		*possible = MIN(*possible, most);
	}
	return *possible > SMALLEST_PAYLOAD;
}

bool port_has_small_payload(const struct port *port, unsigned int *possible)
{
	size_t count;
	struct route *routes = routes_of(port, &count);
	bool is_small = false;

	for (size_t i = 0; i < count && !is_small; i++)
		is_small = route_has_small_payload(&routes[i], possible);
	free(routes);
	return is_small;
}
