package io.kicker.bench.internal.server;

import java.util.List;

/**
 * A command for a harness to start, and the workspace that will end it if the harness does not.
 *
 * @param command empty if the server is not one that this run can start
 */
public record Program(Workspace workspace, List<String> command) {}
