/* The worker's loop: it holds a team for each size, and runs one at a time on request. */
#pragma once

/* Answers the requests of worker/protocol.h until the socket closes. */
void sf_serve(int socket);
