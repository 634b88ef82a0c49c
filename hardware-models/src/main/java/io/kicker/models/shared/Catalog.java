package io.kicker.models.shared;

import io.kicker.models.LinkModel;
import io.kicker.models.internal.parts.ModelFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Some models, and the links that Kicker ships as files. */
public final class Catalog {
    private static final List<String> SHIPPED_LINKS = List.of("serial", "wan", "gateway");

    private final Map<String, Profile> profiles = new LinkedHashMap<>();

    /** The models on Kicker's own class path. */
    public Catalog() {
        this(ServiceLoader.load(LinkModel.class, Catalog.class.getClassLoader()));
    }

    public Catalog(Iterable<LinkModel> models) {
        models.forEach(this::add);
        for (String name : SHIPPED_LINKS) {
            String text = ModelFiles.beside(Catalog.class, name + ".link").orElseThrow();
            add(LinkFile.parse(name + ".link", text, this::named).renamed(name));
        }
    }

    /** A link file beside a model's class holds its calibration. */
    private void add(LinkModel model) {
        Profile guess = Profile.uncalibrated(model);
        String file = model.name() + ".link";
        add(ModelFiles.beside(model.getClass(), file)
                .map(text -> LinkFile.parse(file, text, unused -> guess))
                .orElse(guess));
    }

    private void add(Profile profile) {
        if (profiles.putIfAbsent(profile.name(), profile) != null) {
            throw new IllegalArgumentException("two link models are named '" + profile.name() + "'");
        }
    }

    public List<Profile> all() {
        return List.copyOf(profiles.values());
    }

    /** Reads {@code NAME[,key=value...]}. In place of a name may stand a file, if it has a dot or a slash. */
    public Profile resolve(String specification) {
        List<String> parts = List.of(specification.split(",", -1));
        String name = parts.get(0).strip();
        boolean file = !profiles.containsKey(name) && name.chars().anyMatch(c -> "./\\".indexOf(c) >= 0);
        Profile profile = file ? read(Path.of(name)) : named(name);
        return profile.with(Pairs.parse(parts.subList(1, parts.size())));
    }

    private Profile read(Path file) {
        String name = String.valueOf(file.getFileName()).replaceFirst("\\.link$", "");
        return LinkFile.parse(file.toString(), ModelFiles.read(file), this::named)
                .renamed(name);
    }

    private Profile named(String name) {
        Profile profile = profiles.get(name);
        if (profile == null) {
            throw new IllegalArgumentException("there is no model '" + name + "'; choose one of "
                    + String.join(", ", profiles.keySet()) + ", or give a file such as ./my.link");
        }
        return profile;
    }
}
