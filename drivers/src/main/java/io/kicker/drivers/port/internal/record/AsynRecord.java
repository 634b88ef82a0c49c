package io.kicker.drivers.port.internal.record;

import io.kicker.channel.Sample;
import io.kicker.drivers.port.internal.Port;
import io.kicker.drivers.port.internal.PortException;
import io.kicker.drivers.port.internal.PortListener;
import io.kicker.drivers.port.internal.PortUser;
import io.kicker.drivers.port.internal.Ports;
import io.kicker.ioc.device.Device;
import io.kicker.ioc.device.DeviceException;
import io.kicker.ioc.device.DeviceLink;
import io.kicker.ioc.device.DriverContext;
import io.kicker.ioc.device.Transferred;
import io.kicker.pvdata.Condition;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What an asyn record does: it follows the port that PORT names, and each processing is an {@link OctetTransfer}. */
final class AsynRecord implements Device {
    private final DriverContext context;
    private final OwnFields fields;
    private volatile @Nullable Attachment attachment;
    private volatile boolean interruptsWanted;
    private @Nullable OctetTransfer transfer;

    AsynRecord(DriverContext context, DeviceLink link) {
        this.context = context;
        fields = new OwnFields(link);
    }

    @Override
    public boolean neverBlocks() {
        return true;
    }

    @Override
    public Duration timeout() {
        return NO_TIMEOUT;
    }

    @Override
    public CompletionStage<?> startInitial(Sample into) {
        attach();
        return DONE;
    }

    private void attach() {
        close();
        String name = fields.text("PORT");
        Port port = name.isEmpty() ? null : Ports.of(context).findLine(name).orElse(null);
        if (port != null) {
            var next = new Attachment(port, !port.name().equals(name));
            attachment = next;
            port.addListener(next);
            next.settings.show();
        } else if (!name.isEmpty()) {
            fields.setError("there is no port " + name);
        }
        showAttachment();
    }

    private void showAttachment() {
        boolean attached = attachment != null;
        fields.set("PCNCT", attached);
        fields.set("OCTETIV", attached);
        fields.set("OPTIONIV", attached);
        if (!attached) {
            fields.set("AUCT", false);
            fields.set("CNCT", false);
            fields.set("ENBL", false);
        }
    }

    @Override
    public CompletionStage<?> startRead(Sample into) throws DeviceException {
        fields.setError("");
        Attachment now = attachment;
        if (now == null) {
            throw refuse("not connected to a port");
        } else if (fields.number("UCMD") != 0 || fields.number("ACMD") != 0) {
            fields.set("UCMD", 0);
            fields.set("ACMD", 0);
            throw refuse("the port has no asynGpib");
        } else if (fields.is("TMOD", "NoI/O")) {
            return DONE;
        } else if (now.onlyTraces) {
            throw refuse(now.useTheLine());
        } else if (!fields.is("IFACE", "asynOctet")) {
            throw refuse("the port has no " + fields.text("IFACE"));
        }
        transfer = new OctetTransfer(now.port(), fields, into);
        transfer.request(fields.link().priority(), OctetTransfer.QUEUE_TIMEOUT);
        return transfer.result;
    }

    private DeviceException refuse(String cause) {
        fields.setError(cause);
        return new DeviceException(Condition.COMM, cause);
    }

    @Override
    public void afterPut(String field) {
        Attachment now = attachment;
        if (field.equals("PCNCT") && fields.number(field) == 0) {
            close();
            showAttachment();
        } else if (field.equals("PCNCT") || field.equals("PORT") || field.equals("ADDR")) {
            fields.setError("");
            attach();
        } else if (field.equals("AQR") && transfer != null) {
            transfer.cancel();
        } else if (now != null) {
            now.apply(field);
        }
    }

    @Override
    public void interruptsWanted(boolean wanted) {
        interruptsWanted = wanted;
    }

    @Override
    public void close() {
        Attachment last = attachment;
        attachment = null;
        if (last != null) {
            last.port().removeListener(last);
        }
    }

    /** The record's hold on one port. Its turns connect and disconnect, so that they cut no exchange short. */
    private final class Attachment extends PortUser implements PortListener {
        private final PortFields settings;
        private volatile boolean wantsConnection;

        /** The record names a port on top of this one, such as a Modbus port, which shares it with others. */
        final boolean onlyTraces;

        Attachment(Port port, boolean onlyTraces) {
            super(port, fields.link().recordName());
            this.onlyTraces = onlyTraces;
            settings = new PortFields(fields, port, context.directory());
        }

        String useTheLine() {
            return "this port can only be traced; for the rest, set PORT to " + port().name();
        }

        void apply(String field) {
            if (onlyTraces && PortFields.isOfTheLine(field)) {
                fields.setError(useTheLine());
                settings.show();
                return;
            } else if (field.equals("CNCT")) {
                fields.setError("");
                wantsConnection = fields.number(field) != 0;
                request(2, OctetTransfer.QUEUE_TIMEOUT);
                return;
            }
            try {
                if (!settings.apply(field)) {
                    return;
                }
                fields.setError("");
            } catch (IllegalArgumentException | UnsupportedOperationException e) {
                fields.setError(String.valueOf(e.getMessage()));
            }
            settings.show();
        }

        @Override
        protected void granted() {
            if (wantsConnection) {
                connect();
            } else {
                disconnect();
            }
        }

        @Override
        protected void done() {
            release();
            settingsChanged();
        }

        @Override
        protected void failed(PortException cause) {
            fields.setError(String.valueOf(cause.getMessage()));
            done();
        }

        @Override
        protected void received(ByteBuf message, End end) {}

        @Override
        public void input(ByteBuf bytes) {
            if (interruptsWanted) {
                fields.get("TINP").set(OctetTransfer.translated(ByteBufUtil.getBytes(bytes)));
                fields.link().interrupt(new Sample(), Transferred.NOTHING);
                fields.get("TINP").post();
            }
        }

        @Override
        public void connectionChanged(boolean connected) {
            settingsChanged();
        }

        @Override
        public void settingsChanged() {
            if (attachment == this) {
                settings.show();
            }
        }
    }
}
