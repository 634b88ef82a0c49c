package io.kicker.ioc.internal.record.database;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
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

/**
 * A database with a script in its comments. A line that begins with {@code #>} is a client's move, such as {@code ca
 * put temp 70} or {@code ca get temp as=ctrl}. The {@code #=} lines after it are what EPICS Base 7.0.10 answered to
 * libca or PVXS: a channel's name, and JSON. A {@code #!} line is Kicker's own answer, where Base's is wrong.
 */
record Scenario(String prefix, String database, List<Move> moves) {
    private static final Pattern MOVE = Pattern.compile("#> (?:(ca|pva) )?(\\w+) ?(.*)");
    private static final Pattern PUT = Pattern.compile("(\\S+(?: [a-z]+=\\S+)*) (.+)");
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    record Move(
            int line,
            Protocol protocol,
            String verb,
            List<String> words,
            JsonNode value,
            List<Map.Entry<String, JsonNode>> recorded) {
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

    static Scenario read(Path file) throws IOException {
        String prefix = file.getFileName().toString().replace(".db", ":");
        String text = Files.readString(file).replace("$(P)", prefix);
        List<String> lines = text.lines().toList();
        List<Move> moves = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher move = MOVE.matcher(lines.get(i));
            if (move.matches()) {
                moves.add(moveOf(i + 1, move));
            } else if (lines.get(i).matches("#[=!] .*")) {
                String[] parts = lines.get(i).split(" ", 3);
                moves.get(moves.size() - 1).recorded().add(Map.entry(parts[1], JSON.readTree(parts[2])));
            }
        }
        return new Scenario(prefix, text, moves);
    }

    private static Move moveOf(int line, Matcher move) throws JsonProcessingException {
        Matcher put = PUT.matcher(move.group(3));
        boolean puts = Set.of("put", "write", "start").contains(move.group(2)) && put.matches();
        return new Move(
                line,
                "pva".equals(move.group(1)) ? Protocol.PVA : Protocol.CA,
                move.group(2),
                List.of((puts ? put.group(1) : move.group(3)).split(" ")),
                puts ? JSON.readTree(put.group(2)) : MissingNode.getInstance(),
                new ArrayList<>());
    }
}
