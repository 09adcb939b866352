// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "track.h"

static void free_texts(struct track *track)
{
	free(track->where);
	free(track->devices);
	free(track->names);
}

static void start_showing(struct track *track)
{
	free_texts(track);
	track->where = NULL;
	track->devices = NULL;
	track->names = NULL;
	track->nr_devices = 0;
	track->is_present = true;
}

static void add_devices(struct track *track, const struct port *port)
{
	append_word(&track->devices, port->addresses);
	track->nr_devices += port->nr_physical;
}

void track_show_port(struct track *track, const struct port *port)
{
	start_showing(track);
	add_devices(track, port);
	track->socket = port->socket;
	track->where = must(strdup(port->entry->address));
	track->names = must(strdup(port->names));
	track->is_on_die = port->is_on_die;
	track->place = port_place(port);
	track->parts = port->parts;
	track->port = port;
}

void track_show_stack(struct track *track, struct port *const *ports, size_t count)
{
	start_showing(track);
	for (size_t i = 0; i < count; i++) {
		add_devices(track, ports[i]);
		if (*ports[i]->names)
			append_word(&track->names, ports[i]->names);
	}
	track->names = track->names ?: must(strdup(""));
	track->socket = ports[0]->socket;
	track->place = (struct place) { .die = ports[0]->die, .box = ports[0]->box };
	track->where = root_bus_of(track->place);
}

void track_show_sum(struct track *track, const struct choice *choice)
{
	start_showing(track);
	for (size_t i = 0; i < choice->nr_ports; i++)
		add_devices(track, choice->ports[i]);
	track->where = must(strdup("sum"));
	track->names = must(strdup(choice->name));
	track->choice = choice;
}

void track_free(struct track *track)
{
	free_texts(track);
	free(track);
}

const struct reading *track_reading(const struct track *track, size_t quantity, bool total)
{
	const struct series *series = &track->series[quantity];

	if (total)
		return &series->total;
	/* Of a device that came or went, only an interval in which it was counted says anything. */
	if (series->last.running || (track->is_present && series->last.enabled))
		return &series->last;
	return NULL;
}

bool track_is_idle_on_die(const struct track *track, size_t nr_quantities, bool total)
{
	for (size_t q = 0; q < nr_quantities; q++) {
		if ((total ? &track->series[q].total : &track->series[q].last)->amount)
			return false;
	}
	return track->is_on_die;
}

char *track_label(char label[LABEL_SIZE], const struct track *track)
{
	int length = strcspn(track->devices, " ");

	if (track->kind == TRACK_SUM)
		snprintf(label, LABEL_SIZE, "sum");
	else if (track->kind == TRACK_STACK)
		snprintf(label, LABEL_SIZE, "stack %u.%u", track->place.die, track->place.box);
	else if (track->nr_devices > 1)
		snprintf(label, LABEL_SIZE, "%.*s+%u", length, track->devices,
			 track->nr_devices - 1);
	else
		snprintf(label, LABEL_SIZE, "%s", track->devices);
	return label;
}

char *track_names(char *text, size_t size, const struct track *track)
{
	if ((size_t)snprintf(text, size, "%s", *track->names ? track->names : "-") >= size)
		memcpy(text + size - sizeof("..."), "...", sizeof("..."));
	return text;
}
