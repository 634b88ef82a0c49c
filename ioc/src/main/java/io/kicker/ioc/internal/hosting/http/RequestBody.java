package io.kicker.ioc.internal.hosting.http;

import io.netty.buffer.ByteBuf;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A request's content. Memory is taken from the listener's budget as bytes arrive, never for what is only announced. */
final class RequestBody {
    private static final int PAGE = 16 << 10;

    private final Semaphore budget;
    private final List<byte[]> pages = new ArrayList<>();
    private int length;

    RequestBody(Semaphore budget) {
        this.budget = budget;
    }

    int length() {
        return length;
    }

    /** Returns false if the budget is spent. */
    boolean append(ByteBuf content) {
        while (content.isReadable()) {
            int offset = length % PAGE;
            if (offset == 0) {
                if (!budget.tryAcquire(PAGE)) {
                    return false;
                }
                pages.add(new byte[PAGE]);
            }
            int count = Math.min(PAGE - offset, content.readableBytes());
            content.readBytes(pages.get(pages.size() - 1), offset, count);
            length += count;
        }
        return true;
    }

    InputStream open() {
        var streams = new ArrayList<InputStream>();
        for (int i = 0; i < pages.size(); i++) {
            streams.add(new ByteArrayInputStream(pages.get(i), 0, Math.min(PAGE, length - i * PAGE)));
        }
        return new SequenceInputStream(Collections.enumeration(streams));
    }

    void release() {
        budget.release(pages.size() * PAGE);
        pages.clear();
        length = 0;
    }
}
