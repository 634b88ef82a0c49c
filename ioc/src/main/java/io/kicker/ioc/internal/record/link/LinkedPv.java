package io.kicker.ioc.internal.record.link;

import io.kicker.ioc.internal.record.engine.LinkField;
import io.kicker.ioc.internal.record.engine.LinkSpec;
import io.kicker.limit.Settings;
import io.kicker.text.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A PV that a link names, with the options of the plain link that would act the same. A JSON link may name several. */
public record LinkedPv(LinkField.Role role, LinkSpec spec) {
    /** The PVs of a link, which need not have been connected. */
    public static List<LinkedPv> of(LinkField.Role role, LinkSpec spec, Settings settings) {
        var found = new ArrayList<LinkedPv>();
        if (spec.form() == LinkSpec.Form.PV) {
            found.add(new LinkedPv(role, spec));
        } else if (spec.form() == LinkSpec.Form.JSON) {
            collect(JsonReader.readJson5(spec.target(), settings), role, found);
        }
        return found;
    }

    private static void collect(@Nullable Object json, LinkField.Role role, List<LinkedPv> found) {
        if (json instanceof List<?> items) {
            items.forEach(item -> collect(item, role, found));
        } else if (json instanceof Map<?, ?> members) {
            members.forEach((key, value) -> {
                if (key.equals("pva")) {
                    found.addAll(ofPva(role, new PvaOptions(value)));
                } else {
                    collect(value, key.equals("args") ? LinkField.Role.INPUT : role, found);
                }
            });
        }
    }

    private static List<LinkedPv> ofPva(LinkField.Role role, PvaOptions options) {
        LinkSpec.Mode given = Objects.requireNonNullElse(options.mode(), LinkSpec.Mode.CA);
        LinkSpec.Mode mode = switch (role) {
            case INPUT -> given == LinkSpec.Mode.PP ? LinkSpec.Mode.CA : given;
            case OUTPUT -> given == LinkSpec.Mode.CP || given == LinkSpec.Mode.CPP ? LinkSpec.Mode.PP : given;
            case FORWARD -> LinkSpec.Mode.NPP;
        };
        return options.pv().isEmpty()
                ? List.of()
                : List.of(
                        new LinkedPv(role, new LinkSpec(LinkSpec.Form.PV, options.pv(), mode, options.inheritance())));
    }

    /** The name without the filters, or the {@code $} of a long string, that may follow its field. */
    public String plainName() {
        return spec.pvName().replaceFirst("(\\.\\w*)[$\\[{].*", "$1");
    }
}
