package io.kicker.cli.internal.model;

import picocli.CommandLine.Command;

/** Groups the commands for the hardware models. */
@Command(
        description = "Simulate links, set them beside measurements, or put one in front of an IOC.",
        subcommands = {
            ModelListCommand.class,
            ShowCommand.class,
            RunCommand.class,
            SweepCommand.class,
            ValidateCommand.class,
            FitCommand.class,
            ProxyCommand.class
        },
        footer = {
            "",
            "A MODEL is a name or a link file, then any ,key=value. Examples:",
            "  kicker model run fnp interactive users=48 think_s=1",
            "  kicker ioc --link fnp,baud=9600 -d magnet.db"
        })
public final class ModelCommand {}
