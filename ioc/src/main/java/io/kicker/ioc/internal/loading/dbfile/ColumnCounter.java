package io.kicker.ioc.internal.loading.dbfile;

/**
 * Turns offsets in a line's UTF-8 into columns. It counts on from where it was last asked, so a whole database on one
 * line costs no more than one on many.
 */
final class ColumnCounter {
    private byte[] line = new byte[0];
    private int offset;
    private int column;

    /** How many chars stand before an offset. */
    int before(byte[] bytes, int wanted) {
        if (bytes != line) {
            line = bytes;
            offset = 0;
            column = 0;
        }
        while (offset < wanted) {
            column += charsBegunBy(line[offset++]);
        }
        while (offset > wanted) {
            column -= charsBegunBy(line[--offset]);
        }
        return column;
    }

    private static int charsBegunBy(byte first) {
        return (first & 0xC0) == 0x80 ? 0 : (first & 0xF8) == 0xF0 ? 2 : 1;
    }
}
