# SPDX-License-Identifier: GPL-2.0
#
# Judge the log of one run-programs. Prints a line for each program, what was
# said about each failure, and last "PASSED FAILED SKIPPED".
#
# where: the job's name; programs: what should have run; status: the job's

# With the last 40 lines that the program said since its previous result
function fail(reason,    line) {
	for (line = said > 40 ? said - 40 : 0; line < said; line++)
		details = details "    " lines[line] "\n"
	details = details "    " reason "\n"
	said = 0
	failed++
}

function report(seconds) {
	printf "%-4s  %-28s %-32s %3d passed%s%s%s\n%s",
	       failed ? "FAIL" : passed ? "ok" : "skip", where, program, passed,
	       failed ? ", " failed " failed" : "", skipped ? ", " skipped " skipped" : "",
	       seconds == "" ? "" : " (" seconds " s)", details
	all_passed += passed
	all_failed += failed
	all_skipped += skipped
	passed = failed = skipped = 0
	program = details = ""
	said = 0
}

/^=== begin / {
	program = $3
	began[program] = 1
	plan = -1
	said = 0
	next
}

/^=== end / {
	results = passed + failed + skipped
	if (plan < 0)
		fail("no TAP plan; exit status " $3)
	else if (plan != results)
		fail("planned " plan " tests, ran " results)
	else if (!plan && !skips_all)
		fail("no tests")
	else if ($3 && !failed && !($3 == 4 && (skipped || skips_all)))
		fail("exit status " $3)
	else if (!plan)
		skipped++
	report($4)
	next
}

program && /^1\.\.[0-9]+/ {
	plan = substr($1, 4) + 0
	skips_all = toupper($0) ~ /# SKIP/
	next
}

program && /^not ok( |$)/ {
	fail($0)
	next
}

program && /^ok( |$)/ {
	if (toupper($0) ~ /# SKIP/)
		skipped++
	else
		passed++
	said = 0
	next
}

/./ {
	lines[said++] = $0
}

END {
	if (program) {
		fail("did not finish")
		report()
	} else if (status) {
		program = "(the lab)"
		fail("exit status " status)
		report()
	}
	count = split(programs, wanted, " ")
	for (i = 1; i <= count; i++) {
		if (wanted[i] in began)
			continue
		program = wanted[i]
		fail("did not start")
		report()
	}
	print all_passed + 0, all_failed + 0, all_skipped + 0
}
