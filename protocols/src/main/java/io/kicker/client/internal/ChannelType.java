package io.kicker.client.internal;

import io.kicker.pvdata.StructureType;

/**
 * The answer to {@link OperationKind#INFO}.
 *
 * @param capacity the most elements that the value holds, or 0 if the protocol does not say
 * @param rightsStated whether the endpoint's rights are the server's word, and not merely assumed
 */
public record ChannelType(Endpoint endpoint, StructureType type, int capacity, boolean rightsStated) {}
