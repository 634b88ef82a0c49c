package io.kicker.bench.internal.harness;

import java.util.OptionalDouble;

/**
 * What an iteration used. The traffic is that of the harness's clients.
 *
 * @param serverCpu in seconds, as the others are; empty for a remote server
 * @param otherCpu the rest of the machine's, where the system tells it
 * @param transfers writes to and reads from sockets
 */
public record Usage(
        double seconds,
        OptionalDouble serverCpu,
        double clientCpu,
        OptionalDouble otherCpu,
        long bytesSent,
        long bytesReceived,
        long messages,
        long transfers) {}
