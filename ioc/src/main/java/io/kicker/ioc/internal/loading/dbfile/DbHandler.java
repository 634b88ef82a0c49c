package io.kicker.ioc.internal.loading.dbfile;

import io.kicker.ioc.fault.Location;
import java.util.List;
import java.util.function.Supplier;

/**
 * Receives the statements of a database file, in order, with macros expanded and quotes and escapes removed.
 *
 * <p>A method refuses its statement by throwing {@link IllegalArgumentException}. The message becomes the cause of a
 * fault, to which the parser adds the place. More statements may follow a refusal, but never the body of a record that
 * was refused. Names of records and aliases have been checked for forbidden characters.
 */
public interface DbHandler {
    /** Called before each file with a way to ask, during any later call, where the present statement stands. */
    default void begin(Supplier<Location> here) {}

    /** Opens a record, new or known. The type {@code *} asks for a known record of any type. */
    void record(String type, String name);

    /** Sets a field of the open record. A JSON object or array arrives as JSON5 text without white space. */
    void field(String name, String value);

    /** Sets an info item of the open record. */
    void info(String name, String value);

    /** Closes the open record. */
    default void endRecord() {}

    /** Drops the open record for good, since it has a fault and the load goes on without it. */
    default void rejectRecord() {}

    /** Gives a record another name, from inside its body or outside. */
    void alias(String record, String alias);

    /** Removes a record, for {@code record("#", name)}, and says whether there was one. */
    boolean delete(String name);

    /** Defines a breakpoint table, which has at least two points and is monotonic. */
    void breakTable(String name, double[] raw, double[] engineering);

    /** Declares a record type's fields, without those of a file that it includes. */
    default void recordType(String name, List<FieldDeclaration> fields) {}

    /** Defines a menu, such as a site's own {@code menuScan}, by the texts of its choices. */
    void menu(String name, List<String> choices);
}
