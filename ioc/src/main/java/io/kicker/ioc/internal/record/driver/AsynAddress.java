package io.kicker.ioc.internal.record.driver;

import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.RecordView;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An address such as {@code @asyn(PORT,0,1)GAIN}, without its spacing and its time-out.
 *
 * @param unit asyn's address on the port, which is 0 if it is left out
 * @param mask empty, except for {@code asynMask}
 */
public record AsynAddress(String port, int unit, String mask, String parameter) {
    private static final Pattern FORM = Pattern.compile("@?\\s*(asyn|asynMask)\\s*\\(([^)]*)\\)(.*)");

    /** Gives null for any other kind of address. */
    public static @Nullable AsynAddress parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            return null;
        }
        List<String> words = List.of(form.group(2).strip().split("[\\s,]+", -1));
        String mask = form.group(1).equals("asynMask") && words.size() > 2 ? words.get(2) : "";
        try {
            int unit = words.size() > 1 && !words.get(1).isEmpty() ? unit(words.get(1)) : 0;
            return new AsynAddress(words.get(0), unit, mask, form.group(3).strip());
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static int unit(String text) {
        return text.matches("\\d+") ? Integer.parseInt(text) : Integer.decode(text);
    }

    /** The address of a record that has one of asyn's own DTYPs, such as {@code asynInt32}. */
    public static @Nullable AsynAddress of(RecordView record) {
        LinkField link = record.type().deviceLink();
        if (link == null) {
            return null;
        }
        String dtyp = record.address(record.type().common().dtyp).text();
        return dtyp.startsWith("asyn") && !dtyp.equals("asynMotor")
                ? parse(record.address(link).text())
                : null;
    }
}
