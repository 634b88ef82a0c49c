package io.kicker.ioc.service;

import java.util.List;
import java.util.Map;

/**
 * What a directory lists about a record.
 *
 * @param info its info tags
 */
public record RecordInfo(
        String name, String type, String description, List<String> aliases, Map<String, String> info) {}
