package io.kicker.services.finder.internal.item;

import java.util.List;
import java.util.SortedMap;

/**
 * Items, as they all were at one moment.
 *
 * @param owners the owner of each property and tag; those on the items are among them
 */
public record Listing(List<Item> items, SortedMap<LabelKey, String> owners) {}
