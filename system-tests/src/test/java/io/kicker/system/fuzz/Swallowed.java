package io.kicker.system.fuzz;

import io.kicker.channel.ChannelException;
import io.kicker.network.internal.MalformedException;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * The log of a fuzzed JVM. A connection's handler survives any exception by logging it, so the log is where a bug
 * can be told from a refusal.
 */
public final class Swallowed implements SLF4JServiceProvider {
    /** The JVM option that makes this the log. */
    static final String OPTION = "-Dslf4j.provider=" + Swallowed.class.getName();

    private static final AtomicReference<Throwable> FIRST = new AtomicReference<>();

    /** The first exception that was logged since the last call and is no refusal, or null. */
    static Throwable take() {
        return FIRST.getAndSet(null);
    }

    @Override
    public ILoggerFactory getLoggerFactory() {
        return name -> new Sieve(name.startsWith("io.kicker."));
    }

    @Override
    public IMarkerFactory getMarkerFactory() {
        return new BasicMarkerFactory();
    }

    @Override
    public MDCAdapter getMDCAdapter() {
        return new NOPMDCAdapter();
    }

    @Override
    public String getRequestedApiVersion() {
        return "2.0";
    }

    @Override
    public void initialize() {}

    /** Hears all that Kicker logs, and the warnings of libraries. */
    private static final class Sieve extends LegacyAbstractLogger {
        private static final long serialVersionUID = 1;

        private final boolean own;

        Sieve(boolean own) {
            this.own = own;
            name = "fuzz";
        }

        @Override
        protected void handleNormalizedLoggingCall(
                Level level, Marker marker, String message, Object[] arguments, Throwable cause) {
            if (!(cause instanceof MalformedException
                    || cause instanceof ChannelException
                    || cause instanceof IOException)) {
                FIRST.compareAndSet(null, cause);
            }
        }

        @Override
        protected String getFullyQualifiedCallerName() {
            return null;
        }

        @Override
        public boolean isTraceEnabled() {
            return false;
        }

        @Override
        public boolean isDebugEnabled() {
            return own;
        }

        @Override
        public boolean isInfoEnabled() {
            return own;
        }

        @Override
        public boolean isWarnEnabled() {
            return true;
        }

        @Override
        public boolean isErrorEnabled() {
            return true;
        }
    }
}
