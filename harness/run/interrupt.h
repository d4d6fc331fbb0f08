/* Ctrl-C and its kin end a measurement early, without losing it. */
#pragma once

/* From now on SIGINT, SIGTERM and (except under nohup) SIGHUP are only noted. */
void sf_interrupt_catch(void);

/* The signal that was noted, or 0. */
int sf_interrupt_signal(void);

/*
 * Call first in a forked child. Gives it a process group of its own, out of reach of Ctrl-C, and
 * has that whole group killed if `parent` dies, however it dies.
 */
void sf_interrupt_detach_child(int parent);
