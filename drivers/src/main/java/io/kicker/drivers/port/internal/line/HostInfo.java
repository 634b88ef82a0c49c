package io.kicker.drivers.port.internal.line;

import io.kicker.drivers.port.internal.OptionValues;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The address of {@code drvAsynIPPortConfigure}: {@code host:port[:localPort] [protocol]}.
 *
 * @param localPort 0 for any
 * @param protocol TCP, UDP, HTTP or COM
 * @param broadcasts whether the protocol has a {@code *}
 * @param sharesPort whether the protocol has a {@code &}
 */
record HostInfo(
        String text, String host, int port, int localPort, String protocol, boolean broadcasts, boolean sharesPort) {
    private static final Pattern FORM =
            Pattern.compile("(?:\\[([^]]+)]|([^\\s:]+)):(\\d{1,5})(?::(\\d{1,5}))?(?:\\s+(\\S+))?");
    private static final List<String> PROTOCOLS = List.of("TCP", "TCP&", "UDP", "UDP&", "UDP*", "UDP*&", "HTTP", "COM");

    static HostInfo parse(String written) {
        String text = written.strip();
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    '"' + text + "\" is not an address such as \"host:5025\" or \"host:5025 UDP\"");
        }
        String protocol = OptionValues.oneOf(
                "the protocol", Objects.requireNonNullElse(parts.group(5), "TCP"), PROTOCOLS.toArray(String[]::new));
        return new HostInfo(
                text,
                parts.group(1) == null ? parts.group(2) : parts.group(1),
                (int) OptionValues.number("the port", parts.group(3), 1, 65_535),
                (int) OptionValues.number("the local port", Objects.requireNonNullElse(parts.group(4), "0"), 0, 65_535),
                protocol.replaceAll("[*&]", ""),
                protocol.contains("*"),
                protocol.contains("&"));
    }

    boolean isCom() {
        return protocol.equals("COM");
    }

    boolean isUdp() {
        return protocol.equals("UDP");
    }
}
