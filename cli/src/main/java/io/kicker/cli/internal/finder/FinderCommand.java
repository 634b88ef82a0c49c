package io.kicker.cli.internal.finder;

import picocli.CommandLine.Command;

/** Groups the commands that maintain a store. */
@Command(
        description = "Fill the item finder's store, copy it out, or add a user who may write to it.",
        subcommands = {ImportCommand.class, ExportCommand.class, AddUserCommand.class},
        footer = {
            "",
            "Examples:",
            "  kicker finder import channels.csv --finder ring.finder",
            "  kicker ioc --finder ring.finder --http 8080"
        })
public final class FinderCommand {}
