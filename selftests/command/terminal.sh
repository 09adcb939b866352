# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2154
#
# A terminal to type into and look at: a tmux server of the test's own.

terminal()
{
	tmux -S "$scratch/tmux.$terminal_id" -f /dev/null "$@"
}

# open_terminal COLUMNS LINES SHELL_COMMAND
open_terminal()
{
	terminal_id=$BASHPID
	SHELL=/bin/sh terminal new-session -d -x "$1" -y "$2" "$3" \; set status off \; \
		resize-window -x "$1" -y "$2" >/dev/null 2>&1
	defer terminal kill-server
}

screen_matches()
{
	[[ $(terminal capture-pane -p) =~ $1 ]]
}

# await_screen REGEX
await_screen()
{
	(eventually screen_matches "$1") || fail "$(terminal capture-pane -p)"
}
