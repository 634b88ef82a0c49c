package io.kicker.services.finder.internal.receiver;

import io.kicker.ioc.service.RecordInfo;
import io.kicker.services.recsync.internal.RecSync;
import io.netty.buffer.ByteBuf;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What one IOC has sent so far, less the info tags that the directory does not keep. */
final class Upload {
    /** About what a record or alias takes while it is being stored, and what an info takes, without their text. */
    private static final int BYTES_PER_NAME = 500;

    private static final int BYTES_PER_INFO = 100;

    final InetSocketAddress source;
    final Map<String, String> environment = new HashMap<>();
    final Map<Integer, RecordInfo> records = new LinkedHashMap<>();

    private final Set<String> infoTags;
    private long heapBytes;

    Upload(InetSocketAddress source, Set<String> infoTags) {
        this.source = source;
        this.infoTags = infoTags;
    }

    /** The value of {@code iocid}, which differs for each connection. */
    String iocId() {
        return host() + ":" + source.getPort();
    }

    String host() {
        return source.getAddress().getHostAddress();
    }

    long heapBytes() {
        return heapBytes;
    }

    void addRecord(ByteBuf body) {
        int number = body.readInt();
        boolean alias = body.readByte() != 0;
        int typeLength = body.readUnsignedByte();
        int nameLength = body.readUnsignedShort();
        String type = text(body, typeLength);
        String name = text(body, nameLength);
        heapBytes += BYTES_PER_NAME + 2L * (typeLength + nameLength);
        RecordInfo known = records.get(number);
        if (!alias) {
            records.put(number, new RecordInfo(name, type, "", new ArrayList<>(), new HashMap<>()));
        } else if (known != null) {
            known.aliases().add(name);
        }
    }

    void addInfo(ByteBuf body) {
        int number = body.readInt();
        int keyLength = body.readUnsignedByte();
        int valueLength = body.skipBytes(1).readUnsignedShort();
        String key = text(body, keyLength);
        String value = text(body, valueLength);
        RecordInfo known = records.get(number);
        if (number == RecSync.WHOLE_IOC) {
            environment.put(key, value);
        } else if (known != null && (infoTags.contains(key) || key.equals(RecSync.DESCRIPTION))) {
            known.info().put(key, value);
        } else {
            return;
        }
        heapBytes += BYTES_PER_INFO + 2L * (keyLength + valueLength);
    }

    private static String text(ByteBuf body, int length) {
        return body.readSlice(length).toString(StandardCharsets.UTF_8);
    }
}
