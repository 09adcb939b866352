// SPDX-License-Identifier: GPL-2.0
/* iio-custom stat: samples until a count is reached, a command ends or a signal comes */
#include <sys/wait.h>
#include <unistd.h>

#include "child.h"
#include "rows.h"
#include "ticker.h"

#define DEFAULT_INTERVAL_MS	1000

/* A total is sampled too, in silence, to follow changes in the share of time counted. */
#define SILENT_INTERVAL_MS	250

static FILE *open_output(const char *path)
{
	/* Large enough for a sample to be one write, on a terminal too */
	static char buffer[1 << 16];
	FILE *file = path ? fopen(path, "we") : stdout;

	if (!file)
		die_errno("cannot write %s", printable(path));
	setvbuf(file, buffer, _IOFBF, sizeof(buffer));
	return file;
}

static void warn_of_sharing(const struct topology *topology)
{
	for (size_t i = 0; i < topology->nr_ports; i++) {
		const struct port *port = topology->ports[i];

		if (port->selected && port->devices->next)
			warnx("counted together on port %s: %s%s", port->entry->address,
			      port->addresses, port->nr_physical > 1 ? "" : " and its VFs");
	}
}

/* Returns true when an interval has passed, or false and sets @status when the run is over. */
static bool wait_for_tick(pid_t child, int *status)
{
	for (;;) {
		siginfo_t cause;
		int number = ticker_wait(&cause), how;

		if (number == SIGALRM)
			return true;
		if (number != SIGCHLD && !child)
			return false;
		/* The terminal has sent its signals to the command too. */
		if (number != SIGCHLD && cause.si_code != SI_KERNEL)
			kill(child, number);
		if (child && waitpid(child, &how, WNOHANG) == child) {
			*status = shell_status(how);
			return false;
		}
	}
}

int stat_command(const struct options *options)
{
	bool total_only = options->command && !options->interval_ms, more = true;
	int status = EXIT_SUCCESS;
	struct meter meter;
	struct rows rows;
	pid_t child = 0;
	sigset_t mask;
	__u64 start;
	FILE *file;

	meter_start(&meter, options->operands, options->directions);
	start = now_ns();
	ticker_start(total_only ? SILENT_INTERVAL_MS : options->interval_ms ?: DEFAULT_INTERVAL_MS,
		     &mask);
	if (*options->operands)
		warn_of_sharing(meter.topology);
	file = open_output(options->output);

	/* In this order, so that the command does not inherit our CPU */
	if (options->command)
		child = child_start(options->command, &mask);
	meter_move_close(&meter);
	rows_start(&rows, &meter, options->format, file);

	for (__u64 samples = 1; more; samples++) {
		more = wait_for_tick(child, &status) && samples != options->count;
		meter_sample(&meter);
		if (!total_only || !more)
			rows_print(&rows, now_ns() - start, total_only);
	}
	return status;
}
