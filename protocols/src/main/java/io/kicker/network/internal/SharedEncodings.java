package io.kicker.network.internal;

import io.kicker.pvdata.Array;
import io.kicker.pvdata.ScalarType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import java.lang.ref.WeakReference;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of the large arrays that are being sent, so that all readers of one array are sent from the same memory.
 * That memory is outside the heap. It is freed as soon as its array is no longer asked for, since the collector, which
 * does not see it, would be in no hurry. Any thread may use this.
 */
public final class SharedEncodings {
    /** Encoding an array again after such a pause costs a small part of the pause. */
    private static final int SWEEP_MILLIS = 200;

    public static final SharedEncodings OF_PROCESS = new SharedEncodings(
            sweep -> CompletableFuture.delayedExecutor(SWEEP_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(sweep));

    private final Executor later;
    private final Map<Key, Encoding> encodings = new HashMap<>();

    /** @param later runs a sweep after a pause */
    SharedEncodings(Executor later) {
        this.later = later;
    }

    /** The bytes of an array of numbers or booleans, read-only. The caller releases them, or has a socket do so. */
    public ByteBuf retain(Array numbers, ByteOrder order) {
        var key = new Key(numbers, order);
        ByteBuf bytes = null;
        while (bytes == null) {
            bytes = find(key).retain(numbers, order);
        }
        return bytes;
    }

    private synchronized Encoding find(Key key) {
        if (encodings.isEmpty()) {
            later.execute(this::sweep);
        }
        Encoding encoding = encodings.computeIfAbsent(key, absent -> new Encoding());
        encoding.wanted = true;
        return encoding;
    }

    /** Frees what has not been asked for since the last sweep, unless it is still on its way to someone. */
    private synchronized void sweep() {
        encodings.values().removeIf(encoding -> !encoding.wanted && encoding.free());
        encodings.values().forEach(encoding -> encoding.wanted = false);
        if (!encodings.isEmpty()) {
            later.execute(this::sweep);
        }
    }

    /** It has a lock of its own, so that only the readers of this array wait while it is encoded. */
    private static final class Encoding {
        /** Guarded by the lock of {@link SharedEncodings}. */
        boolean wanted;

        private @Nullable ByteBuf bytes;
        private boolean freed;

        /** Null if a sweep came first. */
        synchronized @Nullable ByteBuf retain(Array numbers, ByteOrder order) {
            if (freed) {
                return null;
            }
            if (bytes == null) {
                int size = Math.multiplyExact(numbers.length(), ((ScalarType) numbers.elementType()).width());
                ByteBuf made = PooledByteBufAllocator.DEFAULT.directBuffer(size, size);
                numbers.writeTo(made.nioBuffer(0, size).order(order));
                bytes = made.writerIndex(size);
            }
            return bytes.retainedSlice().asReadOnly();
        }

        synchronized boolean free() {
            freed = bytes == null || (bytes.refCnt() == 1 && bytes.release());
            return freed;
        }
    }

    /** That very array, which it does not keep alive. */
    private static final class Key extends WeakReference<Array> {
        private final ByteOrder order;
        private final int hash;

        Key(Array array, ByteOrder order) {
            super(array);
            this.order = order;
            hash = System.identityHashCode(array);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other
                    || (other instanceof Key that
                            && order.equals(that.order)
                            && !refersTo(null)
                            && that.refersTo(get()));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
