package io.kicker.drivers.asyn.internal.support;

import io.kicker.channel.Sample;
import io.kicker.drivers.asyn.internal.support.NumberDevice.Scale;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceField;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.pvdata.Metadata.Range;
import io.kicker.pvdata.ScalarType;

/** The {@link Scale} of each DTYP. */
final class Scales {
    private Scales() {}

    /**
     * {@code asynInt32}.
     *
     * @param bits of the converter, negative if it is bipolar; 0 if the link does not say
     */
    static Scale counts(int bits, Range bounds) throws DeviceException {
        if (bits < -Integer.SIZE || bits > Integer.SIZE) {
            throw AsynLink.fault("the number of bits, " + bits + ", is not from -32 to 32");
        }
        int unused = Integer.SIZE - Math.abs(bits);
        long most = (1L << (bits < 0 ? -bits - 1 : bits)) - 1;
        return new Scale() {
            @Override
            public void toRecord(Sample value) {
                int top = (int) value.getLong() << unused;
                value.setInteger(ScalarType.INT, bits < 0 ? top >> unused : top >>> unused);
            }

            @Override
            public void toPort(Sample value) {
                value.setInteger(ScalarType.INT, ScalarType.INT.wrap(value.getLong()));
            }

            @Override
            public boolean isRaw() {
                return true;
            }

            /** asyn's bipolar range is symmetric, though its manual gives one count more below zero. */
            @Override
            public Range rawRange() {
                return bits == 0 ? bounds : new Range(bits < 0 ? (double) -most : 0, (double) most);
            }
        };
    }

    /** {@code asynUInt32Digital}, whose mask becomes the record's MASK and SHFT. */
    static Scale digital(DeviceLink link, int mask) {
        return new Scale() {
            @Override
            public void prepare() {
                int shift = mask == 0 ? 0 : Integer.numberOfTrailingZeros(mask);
                var value = new Sample();
                link.field("MASK")
                        .ifPresent(f -> f.set(value.setInteger(ScalarType.UINT, Integer.toUnsignedLong(mask))));
                link.field("SHFT").ifPresent(f -> f.set(value.setInteger(ScalarType.INT, shift)));
            }

            @Override
            public void toRecord(Sample value) {}

            @Override
            public boolean isRaw() {
                return true;
            }
        };
    }

    /** {@code asynInt64}, which even an {@code ai} takes as it is. */
    static Scale wide(DeviceLink link) {
        ScalarType type = link.valueType();
        return value -> {
            if (type.isInteger()) {
                value.setInteger(type, type.wrap(value.getLong()));
            }
        };
    }

    /** {@code asynFloat64}, which applies ASLO, AOFF and SMOO, but not LINR. */
    static Scale adjusted(DeviceLink link) {
        DeviceField aslo = link.field("ASLO").orElseThrow();
        DeviceField aoff = link.field("AOFF").orElseThrow();
        DeviceField val = link.field("VAL").orElseThrow();
        DeviceField udf = link.field("UDF").orElseThrow();
        DeviceField smoo = link.field("SMOO").orElse(null);
        return new Scale() {
            @Override
            public void toRecord(Sample value) {
                double fresh = value.getDouble() * slope() + aoff.getDouble();
                double kept = smoo == null ? 0 : smoo.getDouble();
                boolean smooths = kept != 0 && udf.getLong() == 0 && Double.isFinite(val.getDouble());
                value.setDouble(smooths ? val.getDouble() * kept + fresh * (1 - kept) : fresh);
            }

            @Override
            public void toPort(Sample value) {
                value.setDouble((value.getDouble() - aoff.getDouble()) / slope());
            }

            private double slope() {
                double slope = aslo.getDouble();
                return slope == 0 ? 1 : slope;
            }
        };
    }
}
