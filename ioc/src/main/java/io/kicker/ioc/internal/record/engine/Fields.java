package io.kicker.ioc.internal.record.engine;

import io.kicker.channel.Sample;
import io.kicker.pvdata.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a record type and its parts declare their fields, and what is to be done with them when the IOC starts. */
public final class Fields {
    final Map<String, RecordField> byName = new LinkedHashMap<>();

    final List<LinkField> links = new ArrayList<>();
    final List<String> devices = new ArrayList<>();
    final List<Step> sizing = new ArrayList<>();
    final List<Step> starting = new ArrayList<>();
    final List<Step> connecting = new ArrayList<>();
    final List<Step> initialising = new ArrayList<>();
    final List<Presenter> presenters = new ArrayList<>();

    // The values of a new record.
    double[] reals = {};
    long[] integers = {};
    int objects;

    @Nullable
    LinkField deviceLink;

    Intake intake = (record, value, raw) -> {
        record.type().value().store(record, value);
        record.setUndefined(false);
    };

    Fields() {}

    /** Gives a record a value from its device, and works out the fields that follow from it. */
    @FunctionalInterface
    public interface Intake {
        void take(DbRecord record, Sample value, boolean raw);
    }

    /** Gives metadata to any field of a record. */
    @FunctionalInterface
    public interface Presenter {
        void present(DbRecord record, RecordField field, Presentation into);
    }

    public RealField real(String name, FieldTrait... traits) {
        return add(new RealField(this, name, traits));
    }

    public IntField integer(String name, ScalarType type, FieldTrait... traits) {
        return add(new IntField(this, name, type, traits));
    }

    /** A number of the same type as another. */
    public NumberField like(NumberField model, String name, FieldTrait... traits) {
        return model instanceof RealField ? real(name, traits) : integer(name, model.type(), traits);
    }

    public ChoiceField menu(String name, Choices choices, FieldTrait... traits) {
        return add(new ChoiceField(this, name, choices, true, traits));
    }

    public ChoiceField severity(String name, FieldTrait... traits) {
        return menu(name, Menus.SEVERITY, traits);
    }

    /** An enumeration whose labels are fields of the record. */
    public ChoiceField states(String name, Choices choices, FieldTrait... traits) {
        return add(new ChoiceField(this, name, choices, false, traits));
    }

    /** A string that has room for {@code size} bytes, with its terminator. */
    public TextField text(String name, int size, FieldTrait... traits) {
        return add(new TextField(this, name, size, traits));
    }

    public LongTextField longText(String name, IntField size, IntField length, FieldTrait... traits) {
        return add(new LongTextField(this, name, size, length, traits));
    }

    /** Declares the fields of a kind that differ in one letter or word. */
    public static <F> List<F> series(List<String> labels, Function<String, F> declare) {
        List<F> declared = new ArrayList<>();
        labels.forEach(label -> declared.add(declare.apply(label)));
        return List.copyOf(declared);
    }

    /** The first letters of the alphabet, as labels of a {@link #series}. */
    public static List<String> letters(int count) {
        return List.of("ABCDEFGHIJKLMNOPQRSTUVWXYZ".substring(0, count).split(""));
    }

    /** The first numbers in hexadecimal, as labels of a {@link #series}. */
    public static List<String> digits(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> Integer.toHexString(i).toUpperCase(Locale.ROOT))
                .toList();
    }

    public LinkField input(String name, FieldTrait... traits) {
        return link(name, LinkField.Role.INPUT, traits);
    }

    public LinkField output(String name) {
        return link(name, LinkField.Role.OUTPUT);
    }

    public LinkField forward(String name) {
        return link(name, LinkField.Role.FORWARD);
    }

    public LinkField link(String name, LinkField.Role role, FieldTrait... traits) {
        LinkField link = add(new LinkField(this, name, role, traits));
        links.add(link);
        return link;
    }

    public <F extends RecordField> F add(F field) {
        if (byName.putIfAbsent(field.name(), field) != null) {
            throw new IllegalStateException(field + " is declared twice");
        }
        return field;
    }

    /** An integer in each record that is no field. */
    public IntField hidden(ScalarType type) {
        return new IntField(this, "", type);
    }

    public <T> Slot<T> slot() {
        return new Slot<>(objects++);
    }

    /** Names the link that holds a device's address, and so lets the type take device support. */
    public void deviceLink(LinkField link) {
        deviceLink = link;
    }

    /** Adds a choice to DTYP. */
    public void device(String name) {
        devices.add(name);
    }

    /** Adds something to do before links are resolved: to settle the type and size of a field. */
    public void onSizing(Step step) {
        sizing.add(step);
    }

    /** Adds something to do once links are resolved. These run in the order in which they were added. */
    public void onStart(Step step) {
        starting.add(step);
    }

    /** Adds something to do when a device connects only after the start. */
    public void onLateDevice(Step step) {
        connecting.add(step);
    }

    /** Adds something to do when VAL has been set and posted without processing, such as to note it as the last posted. */
    public void onInitialValue(Step step) {
        initialising.add(step);
    }

    /** Replaces the plain store of a device's value in VAL. */
    public void intake(Intake replacement) {
        intake = replacement;
    }

    public void present(Presenter presenter) {
        presenters.add(presenter);
    }

    int addReal() {
        reals = Arrays.copyOf(reals, reals.length + 1);
        return reals.length - 1;
    }

    int addInteger() {
        integers = Arrays.copyOf(integers, integers.length + 1);
        return integers.length - 1;
    }
}
