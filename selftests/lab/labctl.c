// SPDX-License-Identifier: GPL-2.0
/* control.h for scripts. */
#include <err.h>

#include "control.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

static const char usage[] =
"usage: labctl COMMAND\n"
"  present                        succeed only in the lab\n"
"  stacks                         list: SOCKET BOX ROOT_BUS KIND BOX_MSR CONTROL_MSR\n"
"                                       COUNTER_MSR SLOT\n"
"  devices [KIND]                 list: ADDRESS SOCKET BOX PART PORT KIND NAME BDF present|absent\n"
"  boxes SOCKET UNIT              list the unit's box numbers\n"
"  inject EVENT AMOUNT            make it happen AMOUNT times, now\n"
"  steady EVENT PER_SECOND        keep it happening, in guest time; 0 stops it\n"
"  bursts EVENT PER_SECOND ON_NS OFF_NS\n"
"  quiet                          stop all steady and bursty traffic\n"
"  total EVENT                    how often it has happened; SOCKET, BOX, PART may be 'all'\n"
"  path SOCKET|all PATH           what DMA has caused since power-on\n"
"  express BDF OFFSET VALUE       set a word of its PCI Express capability; prints the old\n"
"  peek SOCKET UNIT BOX REGISTER\n"
"  poke SOCKET UNIT BOX REGISTER VALUE\n"
"  tally TALLY [CPU]              accesses since power-on\n"
"  accesses BDF|all ACCESS        the same for a function, or all below root ports\n"
"  now                            guest time in nanoseconds\n"
"  delay NS                       each uncore MSR access takes so long; needs --icount\n"
"  record                         start recording writes to core PMU and uncore MSRs\n"
"  writes                         list the distinct ones: CPU MSR VALUE\n"
"  plug BDF | unplug BDF          then rescan the bus | first remove the device\n"
"  fault SOCKET none|FAULT[,FAULT...]\n"
"  hide                           answer no more calls, like a real Xeon\n"
"EVENT     SOCKET UNIT BOX PART CODE UMASK, as in: 0 iio 2 1 0x83 0x01. PART is '-' for none\n"
"UNIT      iio cha imc m2m irp upi cxlcm cxldp core (whose BOX is the CPU)\n"
"PATH      dma_reads dma_read_misses dma_remote_reads dma_writes dma_write_misses\n"
"          dma_remote_writes dma_partial_writes mem_read mem_write upi_sent upi_received\n"
"REGISTER  box, control0, control1..., counter0, counter1...\n"
"TALLY     uncore-reads uncore-writes iio-reads iio-writes iio-counter-reads\n"
"          iio-counter-writes iio-control-reads iio-control-writes iio-reserved-writes\n"
"          absent-accesses instructions\n"
"ACCESS    config-reads config-writes mmio\n"
"FAULT     discovery bus-map config-silent config-requests-silent config-noise config-echo\n"
"          freeze-hidden\n"
"KIND      drive nic root-port switch-port vf vmd accelerator chipset stub\n";

static const char *const units[LAB_UNITS] = LAB_UNIT_NAMES;
static const char *const paths[LAB_PATHS] = LAB_PATH_NAMES;

/* In the order of their bits. */
static const char *const faults[] = {
	"discovery", "bus-map", "config-silent", "config-requests-silent", "config-noise",
	"freeze-hidden", "config-echo",
};

static const char *const accesses[LAB_ACCESSES] = {
	[LAB_CONFIG_READS] = "config-reads",
	[LAB_CONFIG_WRITES] = "config-writes",
	[LAB_MMIO_ACCESSES] = "mmio",
};

static const char *const tallies[LAB_TALLIES] = {
	[LAB_UNCORE_READS] = "uncore-reads",
	[LAB_UNCORE_WRITES] = "uncore-writes",
	[LAB_IIO_READS] = "iio-reads",
	[LAB_IIO_WRITES] = "iio-writes",
	[LAB_IIO_COUNTER_READS] = "iio-counter-reads",
	[LAB_IIO_COUNTER_WRITES] = "iio-counter-writes",
	[LAB_IIO_CONTROL_READS] = "iio-control-reads",
	[LAB_IIO_CONTROL_WRITES] = "iio-control-writes",
	[LAB_IIO_RESERVED_WRITES] = "iio-reserved-writes",
	[LAB_ABSENT_ACCESSES] = "absent-accesses",
	[LAB_INSTRUCTIONS] = "instructions",
};

static uint64_t parse_number(const char *text)
{
	uint64_t number;
	char *end;

	errno = 0;
	number = strtoull(text, &end, 0);
	if (errno || end == text || *end)
		errx(2, "not a number: '%s'", text);
	return number;
}

static int parse_place(const char *text)
{
	if (!strcmp(text, "all"))
		return LAB_ALL;
	return strcmp(text, "-") ? (int)parse_number(text) : LAB_NONE;
}

static int parse_name(const char *text, const char *const *names, int count)
{
	for (int i = 0; i < count; i++)
		if (!strcmp(text, names[i]))
			return i;
	errx(2, "unknown name: '%s'", text);
}

static struct lab_event parse_box(char **args)
{
	return lab_box(parse_place(args[0]), parse_name(args[1], units, LAB_UNITS),
		       parse_place(args[2]));
}

static struct lab_event parse_event(char **args)
{
	struct lab_event event = parse_box(args);

	event.part = parse_place(args[3]);
	event.event = parse_number(args[4]);
	event.umask = parse_number(args[5]);
	return event;
}

static unsigned int parse_register(const char *text)
{
	if (!strncmp(text, "control", strlen("control")))
		return LAB_CONTROL + parse_number(text + strlen("control"));
	if (!strncmp(text, "counter", strlen("counter")))
		return LAB_COUNTER + parse_number(text + strlen("counter"));
	if (strcmp(text, "box"))
		errx(2, "unknown register: '%s'", text);
	return LAB_BOX_CONTROL;
}

static void print_place(int place)
{
	if (place == LAB_NONE)
		printf(" -");
	else
		printf(" %d", place);
}

static void do_present(char **args)
{
}

static void do_stacks(char **args)
{
	struct lab_stack s;

	for (int i = 0; lab_get_stack(i, &s); i++)
		printf("%d %d %s %s %#x %#x %#x %d\n", s.socket, s.box, s.root_bus, s.kind,
		       s.box_msr, s.control_msr, s.counter_msr, s.slot);
}

static void do_devices(char **args)
{
	struct lab_device d;

	for (int i = 0; lab_get_device(i, &d); i++) {
		if (args[0] && strcmp(args[0], d.kind))
			continue;
		printf("%s %d", d.address, d.socket);
		print_place(d.box);
		print_place(d.part);
		printf(" %s %s %s 0x%lx %s\n", d.port, d.kind, d.name, d.bdf,
		       d.present ? "present" : "absent");
	}
}

static void do_boxes(char **args)
{
	uint64_t boxes = lab_boxes(parse_number(args[0]), parse_name(args[1], units, LAB_UNITS));

	for (; boxes; boxes &= boxes - 1)
		printf("%d\n", __builtin_ctzll(boxes));
}

static void do_inject(char **args)
{
	lab_inject(parse_event(args), parse_number(args[6]));
}

static void do_steady(char **args)
{
	lab_steady(parse_event(args), parse_number(args[6]));
}

static void do_bursts(char **args)
{
	lab_bursts(parse_event(args), parse_number(args[6]), parse_number(args[7]),
		   parse_number(args[8]));
}

static void do_quiet(char **args)
{
	lab_quiet();
}

static void do_delay(char **args)
{
	lab_delay(parse_number(args[0]));
}

static void do_total(char **args)
{
	printf("%lu\n", lab_total(parse_event(args)));
}

static void do_path(char **args)
{
	printf("%lu\n", lab_path(parse_place(args[0]), parse_name(args[1], paths, LAB_PATHS)));
}

static void do_express(char **args)
{
	printf("%#x\n", lab_express(parse_number(args[0]), parse_number(args[1]),
				    parse_number(args[2])));
}

static void do_peek(char **args)
{
	printf("0x%lx\n", lab_peek(parse_box(args), parse_register(args[3])));
}

static void do_poke(char **args)
{
	lab_poke(parse_box(args), parse_register(args[3]), parse_number(args[4]));
}

static void do_tally(char **args)
{
	printf("%lu\n", lab_tally(parse_name(args[0], tallies, LAB_TALLIES),
				  args[1] ? parse_place(args[1]) : LAB_ALL));
}

static void do_accesses(char **args)
{
	uint64_t bdf = strcmp(args[0], "all") ? parse_number(args[0]) : (uint64_t)LAB_ALL;

	printf("%lu\n", lab_accesses(bdf, parse_name(args[1], accesses, LAB_ACCESSES)));
}

static void do_now(char **args)
{
	printf("%lu\n", lab_now());
}

static void do_record(char **args)
{
	lab_record();
}

static void do_writes(char **args)
{
	struct lab_write write;

	for (int i = 0; lab_get_write(i, &write); i++)
		printf("%d %#x 0x%lx\n", write.cpu, write.msr, write.value);
}

static void do_plug(char **args)
{
	lab_plug(parse_number(args[0]), true);
}

static void do_unplug(char **args)
{
	lab_plug(parse_number(args[0]), false);
}

static void do_fault(char **args)
{
	char *list = strcmp(args[1], "none") ? args[1] : NULL;
	unsigned int bits = 0;

	while (list)
		bits |= 1 << parse_name(strsep(&list, ","), faults, ARRAY_SIZE(faults));
	lab_fault(parse_number(args[0]), bits);
}

static void do_hide(char **args)
{
	lab_call(LAB_CALL_HIDE, (struct lab_event){}, 0, 0, 0);
}

static const struct command {
	const char *name;
	int min_args, max_args;
	void (*run)(char **args);
} commands[] = {
	{ "present", 0, 0, do_present },
	{ "stacks", 0, 0, do_stacks },
	{ "devices", 0, 1, do_devices },
	{ "boxes", 2, 2, do_boxes },
	{ "inject", 7, 7, do_inject },
	{ "steady", 7, 7, do_steady },
	{ "bursts", 9, 9, do_bursts },
	{ "quiet", 0, 0, do_quiet },
	{ "total", 6, 6, do_total },
	{ "path", 2, 2, do_path },
	{ "express", 3, 3, do_express },
	{ "peek", 4, 4, do_peek },
	{ "poke", 5, 5, do_poke },
	{ "tally", 1, 2, do_tally },
	{ "accesses", 2, 2, do_accesses },
	{ "now", 0, 0, do_now },
	{ "delay", 1, 1, do_delay },
	{ "record", 0, 0, do_record },
	{ "writes", 0, 0, do_writes },
	{ "plug", 1, 1, do_plug },
	{ "unplug", 1, 1, do_unplug },
	{ "fault", 2, 2, do_fault },
	{ "hide", 0, 0, do_hide },
};

int main(int argc, char **argv)
{
	for (size_t i = 0; argc > 1 && i < ARRAY_SIZE(commands); i++) {
		const struct command *command = &commands[i];

		if (strcmp(argv[1], command->name) ||
		    argc - 2 < command->min_args || argc - 2 > command->max_args)
			continue;
		if (!lab_present())
			errx(1, "this machine is not the lab");
		command->run(argv + 2);
		return 0;
	}
	fputs(usage, stderr);
	return 2;
}
