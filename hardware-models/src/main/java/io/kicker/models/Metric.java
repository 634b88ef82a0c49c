package io.kicker.models;

/** One result of a scenario. */
public record Metric(String name, double value, String unit) {}
