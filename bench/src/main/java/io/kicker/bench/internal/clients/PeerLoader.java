package io.kicker.bench.internal.clients;

import io.kicker.bench.internal.harness.Unavailable;
import java.lang.reflect.InvocationTargetException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Loads the other clients from a jar, together with the readers that use them. */
final class PeerLoader extends URLClassLoader {
    private static final String READERS = PeerLoader.class.getPackageName() + ".peer.";

    PeerLoader(Path jar) throws MalformedURLException {
        super(new URL[] {jar.toUri().toURL()}, PeerLoader.class.getClassLoader());
    }

    /** The parent has the readers too, but could not link them. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(READERS)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }
    }

    static ClientReader reader(String simpleName, ClassLoader loader) throws ReflectiveOperationException {
        try {
            return Class.forName(READERS + simpleName, true, loader)
                    .asSubclass(ClientReader.class)
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException | NoClassDefFoundError | InvocationTargetException e) {
            if (e instanceof InvocationTargetException inside && !(inside.getCause() instanceof NoClassDefFoundError)) {
                throw inside;
            }
            throw new Unavailable("this jar lacks the other clients; add --peers bench/target/benchmarks.jar");
        }
    }
}
