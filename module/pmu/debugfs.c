// SPDX-License-Identifier: GPL-2.0
/* debugfs iio_custom/<PMU>: each die's queue and counters. */

#include <linux/debugfs.h>
#include <linux/seq_file.h>
#include <linux/smp.h>

#include "debugfs.h"
#include "hotplug.h"

static struct dentry *directory;

struct snapshot {
	struct seq_file *file;
	struct iio_custom_die *die;
};

static void debugfs_show_queue(struct seq_file *file, struct list_head *queue)
{
	struct iio_custom_request *member;
	struct iio_custom_group *group;

	list_for_each_entry(group, queue, queue) {
		if (seq_has_overflowed(file))
			return;
		seq_printf(file, "group %s%s%s%s%s boxes %#llx last_turn %llu events",
			   group->placed ? "running" : "waiting", group->pinned ? " pinned" : "",
			   group->mixed ? " mixed" : "", group->nice ? " nice" : "",
			   group->dozing ? " dozing" : "", group->boxes, group->last_turn);
		iio_custom_for_each_member(member, group)
			seq_printf(file, " %llu:%#llx", member->event->id,
				   member->selection.setting.config);
		seq_putc(file, '\n');
	}
}

static void debugfs_show_box(struct seq_file *file, struct iio_custom_box *box)
{
	struct iio_custom_counter *counter;

	if (box->taken)
		seq_printf(file, "box %u taken %#x%s\n", box->id, box->taken,
			   box->quiet_at ? " keeping_off" : "");
	iio_custom_for_each_counter(counter, box)
		if (counter->running)
			seq_printf(file, "counter %u.%d config %#llx users %u total %llu\n",
				   box->id, counter->index, counter->setting.config,
				   counter->users, counter->total);
}

/* On the die's CPU, as nothing else keeps its state still */
static void debugfs_show_die(void *data)
{
	struct snapshot *snapshot = data;
	struct iio_custom_die *die = snapshot->die;
	struct iio_custom_sched *sched = iio_custom_this_sched(die->pmu);
	struct iio_custom_box *box;

	seq_printf(snapshot->file, "die %u cpu %d %s contended %#llx period_ns %llu\n",
		   die->boxes->die, smp_processor_id(), die->parked ? "parked" : "active",
		   sched->contended, die->period);
	debugfs_show_queue(snapshot->file, &sched->rigid);
	debugfs_show_queue(snapshot->file, &sched->flexible);
	debugfs_show_queue(snapshot->file, &sched->nice);
	iio_custom_for_each_box(box, die)
		debugfs_show_box(snapshot->file, box);
}

static int dies_show(struct seq_file *file, void *unused)
{
	struct iio_custom_pmu *pmu = file->private;
	struct snapshot snapshot = { .file = file };
	unsigned int id;

	iio_custom_hotplug_lock();
	for (id = 0; id < IIO_CUSTOM_MAX_DIES; id++) {
		snapshot.die = pmu->dies[id];
		if (snapshot.die && pmu->cpus[id] >= 0)
			smp_call_function_single(pmu->cpus[id], debugfs_show_die, &snapshot, true);
	}
	iio_custom_hotplug_unlock();
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(dies);

void iio_custom_debugfs_add(struct iio_custom_pmu *pmu)
{
	pmu->debugfs = debugfs_create_file(pmu->pmu.name, 0400, directory, pmu, &dies_fops);
}

void iio_custom_debugfs_remove(struct iio_custom_pmu *pmu)
{
	debugfs_remove(pmu->debugfs);
}

/* Returns the module's directory. */
struct dentry *iio_custom_debugfs_init(void)
{
	directory = debugfs_create_dir(KBUILD_MODNAME, NULL);
	return directory;
}

void iio_custom_debugfs_exit(void)
{
	debugfs_remove(directory);
}
