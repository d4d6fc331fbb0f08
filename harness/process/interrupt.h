/* Ctrl-C and its kin end a measurement early, without losing it. */
#pragma once

/* From now on SIGINT, SIGTERM and (except under nohup) SIGHUP are only noted. */
void sf_interrupt_catch(void);

/* The signal that was noted, or 0. */
int sf_interrupt_signal(void);

/* How often this process has gone on after being stopped, as by Ctrl-Z. */
int sf_resumptions(void);
