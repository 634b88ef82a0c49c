package io.kicker.drivers.asyn.internal.support;

import io.kicker.ioc.device.DeviceException;
import io.kicker.pvdata.Condition;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code asyn(PORT, ADDR, TIMEOUT)PARAMETER}, or {@code asynMask(PORT, ADDR, MASK, TIMEOUT)PARAMETER}.
 *
 * @param mask the bits of a digital value, or the number of bits of an integer; 0 if there is none
 * @param timeout in seconds; a negative one never comes
 */
public record AsynLink(String port, int address, boolean hasMask, int mask, double timeout, String parameter) {
    private static final Pattern FORM = Pattern.compile("\\s*asyn(Mask)?\\s*\\(([^)]*)\\)\\s*(.*)", Pattern.DOTALL);

    public static AsynLink parse(String text) throws DeviceException {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw fault("expected @asyn(PORT, ADDR, TIMEOUT), not \"" + text + '"');
        }
        String[] words = form.group(2).strip().split("[\\s,]+", 0);
        boolean hasMask = form.group(1) != null;
        int last = hasMask ? 3 : 2;
        if (words.length == 0 || words[0].isEmpty()) {
            throw fault("the link names no port");
        } else if (hasMask && words.length < 3) {
            throw fault("expected @asynMask(PORT, ADDR, MASK)");
        }
        return new AsynLink(
                words[0],
                words.length > 1 ? integer(words[1], "address") : 0,
                hasMask,
                hasMask ? integer(words[2], "mask") : 0,
                words.length > last ? seconds(words[last]) : 1,
                form.group(3));
    }

    /** As in C, a leading 0 is octal, in which many PLCs number their memory. */
    private static int integer(String word, String what) throws DeviceException {
        Long number =
                word.matches("[-+]?(0[xX]\\p{XDigit}{1,8}|0[0-7]{0,11}|[1-9]\\d{0,9})") ? Long.decode(word) : null;
        if (number == null || number < Integer.MIN_VALUE || number > 0xffff_ffffL) {
            throw fault("the " + what + " \"" + word + "\" is not a 32-bit integer");
        }
        return number.intValue();
    }

    private static double seconds(String word) throws DeviceException {
        try {
            return Double.parseDouble(word);
        } catch (NumberFormatException e) {
            throw fault("the time-out \"" + word + "\" is not a number");
        }
    }

    /** A link that cannot work. asyn gives its record this status too. */
    public static DeviceException fault(String cause) {
        return new DeviceException(Condition.LINK, cause);
    }
}
