package io.kicker.channel;

import io.kicker.pvdata.Metadata;
import io.kicker.pvdata.Request;
import io.kicker.pvdata.Severity;
import io.kicker.pvdata.Structure;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * The base of a wrapper, which passes on whatever it does not override. Only {@link #assign} is not passed on, so that
 * it goes through the wrapper's own {@link #put}.
 */
public abstract class ForwardingChannel implements Channel {
    protected final Channel delegate;

    protected ForwardingChannel(Channel delegate) {
        this.delegate = delegate;
    }

    @Override
    public Description describe() {
        return delegate.describe();
    }

    @Override
    public Protocol protocol() {
        return delegate.protocol();
    }

    @Override
    public boolean isConnected() {
        return delegate.isConnected();
    }

    @Override
    public Rights rights() {
        return delegate.rights();
    }

    @Override
    public Metadata metadata() {
        return delegate.metadata();
    }

    @Override
    public CompletionStage<Void> refresh(Request request) {
        return delegate.refresh(request);
    }

    @Override
    public void read(Sample into) {
        delegate.read(into);
    }

    @Override
    public CompletionStage<Void> put(Sample value, Request request) {
        return delegate.put(value, request);
    }

    @Override
    public Optional<String> wouldLose(Sample value) {
        return delegate.wouldLose(value);
    }

    @Override
    public CompletionStage<Void> process() {
        return delegate.process();
    }

    @Override
    public Subscription monitor(int events, Request request, Subscriber subscriber) {
        return delegate.monitor(events, request, subscriber);
    }

    @Override
    public CompletionStage<Structure> call(Structure argument) {
        return delegate.call(argument);
    }

    @Override
    public Consumer<String> logAction(String action) {
        return delegate.logAction(action);
    }

    @Override
    public String label(int index) {
        return delegate.label(index);
    }

    @Override
    public boolean isCharacters() {
        return delegate.isCharacters();
    }

    @Override
    public boolean isLink() {
        return delegate.isLink();
    }

    @Override
    public int fieldCapacity() {
        return delegate.fieldCapacity();
    }

    @Override
    public Severity unacknowledged() {
        return delegate.unacknowledged();
    }

    @Override
    public boolean transientsNeedAcknowledging() {
        return delegate.transientsNeedAcknowledging();
    }

    @Override
    public void acknowledge(Severity severity) {
        delegate.acknowledge(severity);
    }

    @Override
    public void setTransientsNeedAcknowledging(boolean needed) {
        delegate.setTransientsNeedAcknowledging(needed);
    }

    @Override
    public void close() {
        delegate.close();
    }
}
