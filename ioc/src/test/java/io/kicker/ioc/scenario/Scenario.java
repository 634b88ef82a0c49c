package io.kicker.ioc.scenario;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.kicker.channel.Protocol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A database with a script in its comments. A line that begins with {@code #>} is a client's move, such as {@code ca
 * put temp 70} or {@code ca get temp as=ctrl}. The {@code #=} lines after it are what EPICS Base answered: a channel's
 * name, and JSON. A {@code #!} line is Kicker's own answer, where Base's is wrong.
 */
record Scenario(String name, List<String> lines, List<Move> moves) {
    static final Path FOLDER = Path.of("src/test/resources/scenarios");

    private static final Pattern MOVE = Pattern.compile("#> (?:(ca|pva) )?(\\w+) ?(.*)");
    private static final Pattern PUT = Pattern.compile("(\\S+(?: [a-z]+=\\S+)*) (.+)");

    record Move(int line, Protocol protocol, String verb, List<String> words, JsonNode value, List<Recorded> recorded) {
        List<String> names() {
            return words.stream().filter(word -> !word.contains("=")).toList();
        }

        String option(String name, String otherwise) {
            return words.stream()
                    .filter(word -> word.startsWith(name + "="))
                    .map(word -> word.substring(name.length() + 1))
                    .findFirst()
                    .orElse(otherwise);
        }
    }

    /** One line of answer. */
    record Recorded(String name, JsonNode answer, String text) {
        boolean correctsBase() {
            return text.startsWith("#!");
        }

        boolean agrees(Reply reply) {
            return name.equals(reply.name()) && Answers.agrees(answer, reply.answer());
        }
    }

    /** What one channel answered. */
    record Reply(String name, Object answer) {
        @Override
        public String toString() {
            return "#= " + name + " " + Answers.write(answer);
        }
    }

    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(".db"))
                    .map(file -> file.replace(".db", ""))
                    .sorted()
                    .toList();
        }
    }

    static Path fileOf(String name) {
        return FOLDER.resolve(name + ".db");
    }

    static Scenario read(String name) throws IOException {
        return parse(name, Files.readAllLines(fileOf(name)));
    }

    static Scenario parse(String name, List<String> lines) {
        List<Move> moves = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).replace("$(P)", name + ":");
            Matcher move = MOVE.matcher(line);
            if (move.matches()) {
                moves.add(moveOf(i + 1, move));
            } else if (isAnswer(line)) {
                String[] parts = line.split(" ", 3);
                moves.get(moves.size() - 1)
                        .recorded()
                        .add(new Recorded(parts[1], Answers.read(parts[2]), lines.get(i)));
            }
        }
        return new Scenario(name, lines, moves);
    }

    static boolean isAnswer(String line) {
        return line.startsWith("#= ") || line.startsWith("#! ");
    }

    private static Move moveOf(int line, Matcher move) {
        Matcher put = PUT.matcher(move.group(3));
        boolean puts = Set.of("put", "write", "start").contains(move.group(2)) && put.matches();
        return new Move(
                line,
                "pva".equals(move.group(1)) ? Protocol.PVA : Protocol.CA,
                move.group(2),
                List.of((puts ? put.group(1) : move.group(3)).split(" ")),
                puts ? Answers.read(put.group(2)) : MissingNode.getInstance(),
                new ArrayList<>());
    }

    /** What its records' names begin with. Moves leave it out. */
    String prefix() {
        return name + ":";
    }

    String database() {
        return String.join("\n", lines).replace("$(P)", prefix()) + "\nrecord(ai, " + BlockingClient.MARKER + ")\n";
    }

    /** The first difference in each move, given the replies to each. */
    List<String> differences(List<List<Reply>> replies) {
        var differences = new ArrayList<String>();
        for (int m = 0; m < moves.size(); m++) {
            List<Recorded> recorded = moves.get(m).recorded();
            List<Reply> given = replies.get(m);
            int i = agreeing(recorded, given);
            if (i < Math.max(recorded.size(), given.size())) {
                differences.add("%s.db:%d: expected %s but got %s"
                        .formatted(
                                name,
                                moves.get(m).line(),
                                i < recorded.size() ? recorded.get(i).text() : "no more",
                                i < given.size() ? given.get(i) : "no more"));
            }
        }
        return differences;
    }

    private static int agreeing(List<Recorded> recorded, List<Reply> replies) {
        int i = 0;
        while (i < Math.min(recorded.size(), replies.size()) && recorded.get(i).agrees(replies.get(i))) {
            i++;
        }
        return i;
    }

    /** The file's lines, with these replies to each move as its answers. */
    List<String> linesWith(List<List<Reply>> replies) {
        var result = new ArrayList<String>();
        int m = 0;
        for (String line : lines) {
            if (!isAnswer(line)) {
                result.add(line);
            }
            if (MOVE.matcher(line).matches()) {
                result.addAll(answers(moves.get(m).recorded(), replies.get(m)));
                m++;
            }
        }
        return result;
    }

    /**
     * A line that still holds stays as it is. So do all the lines of a channel that has a correction, since Base may
     * give another number of them.
     */
    private static List<String> answers(List<Recorded> recorded, List<Reply> replies) {
        Map<String, List<Recorded>> old =
                recorded.stream().collect(groupingBy(Recorded::name, toCollection(ArrayList::new)));
        List<String> corrected = recorded.stream()
                .filter(Recorded::correctsBase)
                .map(Recorded::name)
                .toList();
        var lines = new ArrayList<String>();
        for (Reply reply : replies) {
            if (!corrected.contains(reply.name())) {
                List<Recorded> left = old.getOrDefault(reply.name(), List.of());
                Recorded next = left.isEmpty() ? null : left.remove(0);
                lines.add(next != null && next.agrees(reply) ? next.text() : reply.toString());
            }
        }
        for (int i = 0; i < recorded.size(); i++) {
            if (corrected.contains(recorded.get(i).name())) {
                lines.add(Math.min(i, lines.size()), recorded.get(i).text());
            }
        }
        return lines;
    }
}
