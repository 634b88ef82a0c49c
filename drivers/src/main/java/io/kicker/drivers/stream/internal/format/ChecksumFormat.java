package io.kicker.drivers.stream.internal.format;

import io.kicker.ioc.fault.Location;

/** {@code %<sum>}: a checksum of the message so far, less as many first bytes as the width and last as the precision. */
final class ChecksumFormat implements FixedPart {
    private final Checksum checksum;
    private final FormatSpec spec;
    private final Location location;

    ChecksumFormat(Checksum checksum, FormatSpec spec, Location location) {
        this.checksum = checksum;
        this.spec = spec;
        this.location = location;
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public void print(StringBuilder out) {
        out.append(of(out.toString()));
    }

    @Override
    public boolean match(Input in) {
        String wanted = of(in.receivedSoFar());
        if (in.text().regionMatches(spec.has('0'), in.position(), wanted, 0, wanted.length())) {
            in.moveTo(in.position() + wanted.length());
            return true;
        }
        return spec.has('?');
    }

    @Override
    public String expected(Input in, int matched) {
        return "the checksum " + new Bytes(of(in.receivedSoFar())) + " (" + checksum.name() + ")";
    }

    private String of(String message) {
        int end = message.length() - spec.precisionOr(0);
        long result = checksum.of(end > spec.width() ? message.substring(spec.width(), end) : "");
        if (spec.has('+')) {
            int digits = Long.toString((1L << (8 * checksum.size())) - 1).length();
            return FormatSpec.zeroFilled(Long.toString(result), digits);
        }
        String bytes = new RawConverter(spec).printBytes(result, checksum.size());
        if (!spec.has('0') && !spec.has('-')) {
            return bytes;
        }
        String digits = spec.has('0') ? "0123456789ABCDEF" : "0123456789:;<=>?";
        var text = new StringBuilder();
        bytes.chars().forEach(c -> text.append(digits.charAt(c >> 4)).append(digits.charAt(c & 0xf)));
        return text.toString();
    }
}
