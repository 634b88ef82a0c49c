package io.kicker.channel;

import java.net.InetAddress;

/**
 * For whom a channel is opened.
 *
 * @param user the name that the client gave, which nothing verifies; empty if it gave none
 * @param address where the connection really comes from
 */
public record Caller(String user, InetAddress address, Protocol protocol) {}
