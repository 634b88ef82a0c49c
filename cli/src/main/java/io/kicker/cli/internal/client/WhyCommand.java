package io.kicker.cli.internal.client;

import io.kicker.client.Client;
import io.kicker.client.shared.Diagnosis;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code kicker why}. */
@Command(
        name = "why",
        description = {
            "Explain why a PV does or does not connect. It searches and reads, and never writes.",
            "The exit status is 0 if one server has the PV, and it can be read."
        },
        footer = {"", "Example:", "  kicker why SR:DCCT:Current"})
public final class WhyCommand extends ClientCommand {
    @Parameters(paramLabel = "PV", description = PV_HELP)
    String name = "";

    @Override
    protected int run(Client unused) throws InterruptedException {
        Diagnosis diagnosis =
                Diagnosis.of(name, network(), System.getProperty("user.name", ""), timeout(USUAL_SECONDS));
        show(() -> WhyJson.of(name, diagnosis), () -> WhyText.of(diagnosis));
        return diagnosis.verdict() == Diagnosis.Verdict.OK ? DONE : FAILED;
    }
}
