package io.kicker.client;

/**
 * All that a client has sent and received over TCP. Searches and beacons over UDP are not counted.
 *
 * @param messagesReceived each segment of a segmented message counts
 * @param writes how often messages were handed to a socket, together
 * @param reads how often a socket gave bytes
 */
public record Traffic(
        long bytesSent, long bytesReceived, long messagesSent, long messagesReceived, long writes, long reads) {}
