package io.kicker.system.endurance;

import io.kicker.cli.internal.Main;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The command line, with a thread beside it that takes a test's orders from standard input and ends with that. */
public final class ObservedMain {
    static final String ANSWER = "answer: ";

    private final List<FileInputStream> files = new ArrayList<>();

    private ObservedMain() {}

    public static void main(String[] args) {
        new Thread(new ObservedMain()::obey, "observer").start();
        Main.main(args);
    }

    private void obey() {
        var orders = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try {
            for (String order = orders.readLine(); order != null; order = orders.readLine()) {
                System.out.println(ANSWER + carryOut(order));
            }
        } catch (IOException | InterruptedException e) {
            System.err.println(e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private String carryOut(String order) throws IOException, InterruptedException {
        return switch (order) {
            case "vitals" -> Vitals.measure().encode();
            case "open files" -> String.valueOf(openFiles());
            case "close files" -> closeFiles();
            default -> throw new IllegalArgumentException(order);
        };
    }

    /** As a plug-in that leaks descriptors would. */
    private int openFiles() {
        try {
            while (true) {
                files.add(new FileInputStream("/dev/null"));
            }
        } catch (IOException noneLeft) {
            return files.size();
        }
    }

    private String closeFiles() throws IOException {
        for (FileInputStream file : files) {
            file.close();
        }
        files.clear();
        return "closed";
    }
}
