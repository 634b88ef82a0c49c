package io.kicker.cli.internal.client;

import io.kicker.client.ClientException;

/** What stands in JSON output for a PV that failed. */
record JsonFailure(String name, String error, ClientException.Reason reason) {
    JsonFailure(ClientException failure) {
        this(failure.pv(), String.valueOf(failure.getMessage()), failure.reason());
    }
}
