package io.kicker.bench.internal.clients;

/** How many PVs a client has connected, and in what time. */
record SearchTime(long connected, double seconds) {}
