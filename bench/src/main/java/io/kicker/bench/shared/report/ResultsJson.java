package io.kicker.bench.shared.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Writes and reads {@code results.json}. */
public final class ResultsJson {
    public static final String FILE_NAME = "results.json";

    private static final String FORMAT = "kicker-bench-results";
    private static final int VERSION = 1;
    private static final int LARGEST_MEGABYTES = 256;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .defaultPropertyInclusion(JsonInclude.Value.ALL_NON_NULL)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .build();

    private ResultsJson() {}

    public static String write(Results results) {
        ObjectNode root = JSON.createObjectNode().put("format", FORMAT).put("version", VERSION);
        root.setAll(JSON.<ObjectNode>valueToTree(results));
        return root.toPrettyString() + "\n";
    }

    /** Reads the file, or the one in a folder. */
    public static Results read(Path place) throws IOException {
        Path file = Files.isDirectory(place) ? place.resolve(FILE_NAME) : place;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(LARGEST_MEGABYTES << 20);
            if (in.read() >= 0) {
                throw new IOException(file + " is larger than " + LARGEST_MEGABYTES + " MB");
            }
            JsonNode root = JSON.readTree(bytes);
            if (!root.path("format").asText().equals(FORMAT)) {
                throw new IOException(file + " is not a " + FILE_NAME + " from 'kicker bench'");
            }
            if (root.path("version").asInt() != VERSION) {
                throw new IOException(file + " has format version '"
                        + root.path("version").asText() + "', but this Kicker reads version " + VERSION);
            }
            return JSON.treeToValue(root, Results.class);
        } catch (JsonProcessingException e) {
            throw new IOException(
                    file + placeOf(e) + ": not readable as benchmark results: " + e.getOriginalMessage(), e);
        }
    }

    private static String placeOf(JsonProcessingException fault) {
        if (fault instanceof JsonMappingException mapping && !mapping.getPath().isEmpty()) {
            return mapping.getPath().stream()
                    .map(step -> step.getFieldName() == null ? Integer.toString(step.getIndex()) : step.getFieldName())
                    .collect(Collectors.joining("/", ", at /", ""));
        }
        JsonLocation at = fault.getLocation();
        return at == null || at.getLineNr() < 1 ? "" : ":" + at.getLineNr();
    }
}
