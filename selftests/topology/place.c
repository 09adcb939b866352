// SPDX-License-Identifier: GPL-2.0
#include <err.h>

#include "iio_custom.h"
#include "lib/cpu.h"
#include "lib/flow.h"
#include "place.h"

#define DSA_ID	0x0b25
#define IAA_ID	0x0cfe

static char text[32];

const char *stack_text(const struct lab_stack *stack, const char *file)
{
	return file_read(text, sizeof(text), PMU_DIR "/iio_custom/stacks/%d.%d/%s", stack->socket,
			 stack->box, file) ? text : "absent";
}

const char *port_text(const char *address, const char *file)
{
	return file_read(text, sizeof(text), PMU_DIR "/iio_custom/ports/%s/%s", address, file) ?
	       text : "absent";
}

const char *refused_port_text(const char *address, const char *file)
{
	return file_read(text, sizeof(text), PMU_DIR "/iio_custom/refused_ports/%s/%s", address,
			 file) ? text : "absent";
}

const char *any_port_text(const char *address, const char *file)
{
	return strcmp(port_text(address, file), "absent") ? text : refused_port_text(address, file);
}

const char *true_place(const struct lab_device *device)
{
	static char place[32];

	if (parts_of(device) == SHARED_PARTS)
		snprintf(place, sizeof(place), "%d.%d.0-2", device->socket, device->box);
	else
		snprintf(place, sizeof(place), "%d.%d.%d", device->socket, device->box,
			 device->part);
	return place;
}

struct lab_device device_named(const char *name)
{
	struct lab_device device;

	for (int i = 0; lab_get_device(i, &device); i++)
		if (!strcmp(device.name, name))
			return device;
	errx(1, "this machine has no device \"%s\"", name);
}

struct lab_stack stack_of(const struct lab_device *device)
{
	struct lab_stack stack;

	for (int i = 0; lab_get_stack(i, &stack); i++)
		if (stack.socket == device->socket && stack.box == device->box)
			return stack;
	errx(1, "%s is under no stack", device->address);
}

bool is_under_vmd(__u64 bdf)
{
	return IIO_CUSTOM_GET(IIO_CUSTOM_BDF_DOMAIN, bdf) > 0xffff;
}

bool has_known_port(const struct lab_device *device)
{
	return device->present && device->box != LAB_NONE && device->part != LAB_NONE &&
	       !is_under_vmd(device->bdf);
}

unsigned int parts_of(const struct lab_device *device)
{
	long long id = file_number(PCI_DIR "/%s/device", device->address);

	if (cpu_generation() == SPR && (id == DSA_ID || id == IAA_ID))
		return SHARED_PARTS;
	return 1U << device->part;
}

static bool selects(const char *term, __u64 value, __u64 wanted)
{
	struct event event;
	__u64 got;
	int error;

	error = event_open(&event, 0, "iio_custom/ib_peer_write,%s=%#llx/", term, value);
	if (error) {
		printf("# %s=%#llx: %s\n", term, value, strerror(-error));
		return false;
	}
	lab_sign(DATA_IN, PEER_WRITE);
	got = event_read(&event).value;
	event_close(&event);
	if (got != wanted)
		printf("# %s=%#llx counted %llu, not %llu\n", term, value, got, wanted);
	return got == wanted;
}

bool selects_its_port(const struct lab_device *device)
{
	return selects("bdf", device->bdf,
		       lab_signature(device->socket, 1U << device->box, parts_of(device)));
}

bool occupies_a_port(const struct lab_device *device)
{
	return device->present && strcmp(device->address, device->port) &&
	       file_exists(PCI_DIR "/%s", device->address);
}

bool is_measured(const struct lab_device *device)
{
	return !strcmp(port_text(device->port, "confidence"), "measured");
}

bool becomes_measured(const struct lab_device *device)
{
	for (int waited_ms = 0; waited_ms < 70000 && !is_measured(device); waited_ms += 100)
		sleep_ms(100);
	return is_measured(device);
}

bool all_are_measured(void)
{
	struct lab_device device;
	int right = 0, wrong = 0;

	for (int i = 0; lab_get_device(i, &device); i++) {
		if (!occupies_a_port(&device))
			continue;
		if (is_measured(&device) &&
		    !strcmp(port_text(device.port, "measured_place"), true_place(&device)) &&
		    selects_its_port(&device)) {
			right++;
			continue;
		}
		printf("# %s is at %s, and measured at %s\n", device.address, true_place(&device),
		       any_port_text(device.port, "measured_place"));
		wrong++;
	}
	printf("# %d functions measured and right, %d not\n", right, wrong);
	return right && !wrong;
}

void fault_everywhere(unsigned int faults)
{
	struct lab_stack stack;

	for (int i = 0; lab_get_stack(i, &stack); i++)
		lab_fault(stack.socket, faults);
}

bool totals_are_right(void)
{
	bool right = selects("stack_mask", 0, lab_signature(LAB_ALL, ~0U, ~0U));
	struct lab_stack stack;

	for (int i = 0; lab_get_stack(i, &stack); i++)
		right &= selects("stack_mask", 1U << stack.box,
				 lab_signature(LAB_ALL, 1U << stack.box, ~0U));
	return right;
}

int mapped_drives(struct drive drives[MAX_DRIVES])
{
	int all = drives_find(drives), n = 0;

	for (int i = 0; i < all; i++)
		if (drives[i].box != LAB_NONE && drives[i].part != LAB_NONE &&
		    !is_under_vmd(drives[i].bdf))
			drives[n++] = drives[i];
	return n;
}
