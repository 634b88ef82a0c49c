package io.kicker.system.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs seeds, and what earlier campaigns found, once each and without Jazzer. It fails if any shows a fault. */
public final class Replay {
    private Replay() {}

    /** Takes the campaigns' directory, and any targets' names. A finding that has been mended is deleted. */
    public static void main(String[] arguments) throws IOException {
        List<String> names = arguments.length > 1 ? List.of(arguments).subList(1, arguments.length) : Targets.names();
        boolean clean = true;
        for (String name : names) {
            Target target = Targets.named(name);
            List<byte[]> seeds = target.seeds();
            for (int i = 0; i < seeds.size(); i++) {
                clean &= passes(name + " seed " + i, target, seeds.get(i), true);
            }
            Findings findings = new JazzerRun(name, Path.of(arguments[0], name)).findings();
            for (Path input : findings.inputs()) {
                if (passes(input.toString(), target, Files.readAllBytes(input), false)) {
                    findings.remove(input);
                } else {
                    clean = false;
                }
            }
        }
        System.exit(clean ? 0 : 1);
    }

    /** A seed that is refused no longer leads the fuzzer anywhere. */
    private static boolean passes(String label, Target target, byte[] input, boolean mustBeAccepted) {
        try {
            if (TargetRunner.run(target, input) || !mustBeAccepted) {
                return true;
            }
            System.out.println(label + " is refused");
        } catch (Exception | AssertionError | StackOverflowError fault) {
            System.out.println(label + " fails");
            fault.printStackTrace(System.out);
        }
        return false;
    }
}
