package io.kicker.cli.internal.gather;

import picocli.CommandLine.Command;

/** {@code kicker gather}. */
@Command(
        description = "Create and use gathers: many PVs as one.",
        subcommands = {
            GatherCreateCommand.class,
            GatherGetCommand.class,
            GatherPutCommand.class,
            GatherDiffCommand.class,
            GatherMonitorCommand.class,
            GatherListCommand.class,
            GatherDeleteCommand.class
        },
        footer = {
            "",
            "Example:",
            "  kicker gather create orbit SR:C01:BPM1:X SR:C01:BPM2:X",
            "  kicker gather get orbit"
        })
public final class GatherCommand {}
