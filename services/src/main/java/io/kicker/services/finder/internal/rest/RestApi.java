package io.kicker.services.finder.internal.rest;

import io.kicker.ioc.http.Credentials;
import io.kicker.ioc.http.Route;
import io.kicker.ioc.http.WebRequest;
import io.kicker.ioc.http.WebResponse;
import io.kicker.services.finder.internal.item.FinderException;
import io.kicker.services.finder.internal.item.FinderException.Reason;
import io.kicker.services.finder.internal.item.LabelKind;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.finder.internal.users.Authenticator;
import io.kicker.services.finder.shared.options.User;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the resource for a request, checks who is writing, and turns refusals into ChannelFinder's statuses. */
public final class RestApi implements Route {
    public static final String ROOT = "/ChannelFinder";

    private static final Set<String> WRITES = Set.of("PUT", "POST", "DELETE");
    private static final Set<String> RESOURCES = Set.of("channels", "scroll", "properties", "tags");

    private record About(String name, String version) {}

    private static final About ABOUT = new About(
            "Kicker item finder",
            Objects.requireNonNullElse(RestApi.class.getPackage().getImplementationVersion(), "unknown"));

    private final Store store;
    private final @Nullable Authenticator users;
    private final RestAccess access;

    /** @param users null if nobody may write */
    public RestApi(Store store, @Nullable Authenticator users, RestAccess access) {
        this.store = store;
        this.users = users;
        this.access = access;
    }

    @Override
    public WebResponse answer(WebRequest request) throws IOException {
        try {
            return dispatch(request);
        } catch (FinderException e) {
            String message = String.valueOf(e.getMessage());
            return switch (e.reason()) {
                case INVALID -> WebResponse.text(400, message);
                case NOT_ALLOWED -> challenge(request, WebResponse.text(401, message));
                case NO_ACCESS -> WebResponse.text(403, message);
                case NOT_FOUND -> WebResponse.text(404, message);
                case NAME_TAKEN -> WebResponse.text(409, message);
                case UNAVAILABLE -> WebResponse.text(503, message);
            };
        }
    }

    private WebResponse dispatch(WebRequest request) throws IOException {
        List<String> path = request.path();
        boolean read = request.method().equals("GET");
        if (!read && !WRITES.contains(request.method())) {
            return RestCall.wrongMethod("GET, PUT, POST, DELETE");
        } else if (path.isEmpty()) {
            return read ? RestCall.json(ABOUT) : RestCall.wrongMethod("GET");
        } else if (path.size() < 2 || !path.get(0).equals("resources")) {
            throw RestCall.noSuchResource();
        }
        var call = new RestCall(request, path.subList(2, path.size()), access.visibility(request), store.settings());
        String resource = path.get(1);
        if (!RESOURCES.contains(resource)) {
            throw RestCall.noSuchResource();
        } else if (read) {
            return access.read(request, () -> read(resource, new Reads(store, call)));
        } else if (resource.equals("scroll")) {
            return RestCall.wrongMethod("GET");
        }
        User user = user(request);
        return access.write(
                request,
                user.name(),
                () -> resource.equals("channels")
                        ? new ChannelWrites(store, call, user).answer()
                        : new DefinitionWrites(store, call, user, kindOf(resource)).answer());
    }

    private static WebResponse read(String resource, Reads reads) {
        return switch (resource) {
            case "channels" -> reads.channels();
            case "scroll" -> reads.scroll();
            default -> reads.definitions(kindOf(resource));
        };
    }

    private static LabelKind kindOf(String resource) {
        return resource.equals("tags") ? LabelKind.TAG : LabelKind.PROPERTY;
    }

    private User user(WebRequest request) {
        if (users == null) {
            throw notAllowed("this finder takes no writes: its IOC was started without --users");
        } else if (!request.isConfidential()) {
            throw notAllowed(
                    "passwords from other hosts are taken only over HTTPS: give the IOC --http-cert and --http-key");
        }
        Credentials given = request.credentials().orElseThrow(() -> notAllowed("a write needs a user and password"));
        return users.authenticate(given.user(), given.password());
    }

    private static FinderException notAllowed(String why) {
        return new FinderException(Reason.NOT_ALLOWED, why);
    }

    /** Asks for a password only on a connection that others cannot read. */
    private static WebResponse challenge(WebRequest request, WebResponse refusal) {
        return request.isConfidential()
                ? refusal.withHeader("WWW-Authenticate", "Basic realm=\"ChannelFinder\", charset=\"UTF-8\"")
                : refusal;
    }
}
