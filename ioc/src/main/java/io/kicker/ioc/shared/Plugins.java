package io.kicker.ioc.shared;

import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The plug-ins on the class path, and in the jars of some directories. */
public final class Plugins implements Closeable {
    private final URLClassLoader loader;

    private Plugins(List<URL> jars) {
        ClassLoader parent = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), Plugins.class.getClassLoader());
        loader = new URLClassLoader(jars.toArray(URL[]::new), parent);
    }

    public static Plugins in(List<Path> directories) throws IOException {
        var jars = new ArrayList<URL>();
        for (Path directory : directories) {
            if (!Files.isDirectory(directory)) {
                throw new IOException(directory + " is not a directory of plug-ins");
            }
            try (var files = Files.list(directory)) {
                for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                        .sorted()
                        .toList()) {
                    jars.add(jar.toUri().toURL());
                }
            }
        }
        return new Plugins(jars);
    }

    /** A new instance of each plug-in of a kind. Its constructor can find others through the context class loader. */
    public <T> List<T> all(Class<T> kind) {
        var found = new ArrayList<T>();
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            ServiceLoader.load(kind, loader).forEach(found::add);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new IllegalArgumentException("a " + kind.getSimpleName() + " plug-in cannot be loaded: " + e, e);
        } finally {
            thread.setContextClassLoader(before);
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
