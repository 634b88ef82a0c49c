package io.kicker.bench.internal.finder;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.kicker.bench.internal.harness.Harness;
import io.kicker.bench.internal.harness.Unavailable;
import io.kicker.bench.internal.harness.WrongReply;
import io.kicker.bench.internal.server.MeasuredServer;
import io.kicker.bench.internal.server.ServerList;
import io.kicker.client.Client;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Structure;
import io.kicker.services.finder.shared.FinderQuery;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * How long until a client holds a query's items with all their properties? Each call asks another query, and checks
 * that every result meets it.
 *
 * <pre>java -jar benchmarks.jar FinderBenchmark -p items=150000 -p results=1400</pre>
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the fixtures
public class FinderBenchmark extends Harness {
    private static final JsonFactory JSON = new JsonFactory();
    private static final String CHANNEL = "pva://" + FinderQuery.CHANNEL;

    /** How the items are reached. */
    public enum Route {
        PVA,
        HTTP,
        /** The baseline, inside this process. */
        JDBC
    }

    @Param
    public Route route;

    @Param({"150000", "1000000"})
    public int items;

    @Param({"1", "100", "1400", "10000", "100000"})
    public int results;

    private long queries = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    private SampleDirectory directory;
    private Client client;

    @Override
    protected MeasuredServer ownServer(ServerList serverList) {
        var servers = new FinderServers(new SampleDirectory(items), serverList);
        return route == Route.JDBC ? servers.baseline() : servers.finder();
    }

    @Override
    protected void prepare() {
        directory = new SampleDirectory(items);
        if (route == Route.PVA) {
            client = newClient();
            Structure found = client.call(CHANNEL, directory.query(1, queries).arguments())
                    .getStructure("value");
            if (found.type().indexOf(SampleDirectory.PROPERTIES.get(0)) < 0) {
                throw new WrongReply("the finder lacks the items that 'kicker bench db --finder' prints");
            }
        } else if (route == Route.HTTP && target().detail(URI.class).isEmpty()) {
            throw new Unavailable("a remote finder is reached over pvAccess only");
        }
    }

    @Benchmark
    public int find() throws IOException, SQLException {
        SampleDirectory.Query query = directory.query(results, queries++);
        int right = switch (route) {
            case PVA -> overPva(query);
            case HTTP -> overHttp(query);
            case JDBC -> fromPlainTables(query);
        };
        WrongReply.check(query.property(), right, results);
        return right;
    }

    private int overPva(SampleDirectory.Query query) {
        Structure columns = client.call(CHANNEL, query.arguments()).getStructure("value");
        WrongReply.check("columns", columns.type().size(), 2 + SampleDirectory.PROPERTIES.size());
        Array values = columns.getArray(query.property());
        for (int row = 0; row < values.length(); row++) {
            check(query, values.getString(row));
        }
        return values.length();
    }

    /** Decodes every string, as a client that builds objects would. */
    private int overHttp(SampleDirectory.Query query) throws IOException {
        String values = URLEncoder.encode(String.join("|", query.values()), StandardCharsets.UTF_8);
        URI uri = target().detail(URI.class)
                .orElseThrow()
                .resolve("ChannelFinder/resources/channels?" + query.property() + "=" + values);
        var connection = uri.toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout((int) TIMEOUT.toMillis());
        int rows = 0;
        int properties = 0;
        try (JsonParser json = JSON.createParser(connection.getInputStream())) {
            String lastName = "";
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                String text = token == JsonToken.VALUE_STRING ? json.getText() : null;
                if (text != null && json.currentName().equals("name")) {
                    lastName = text;
                } else if (text != null && json.currentName().equals("value")) {
                    properties++;
                    rows += lastName.equals(query.property()) ? check(query, text) : 0;
                }
            }
        }
        WrongReply.check("properties", properties, (double) rows * SampleDirectory.PROPERTIES.size());
        return rows;
    }

    private int fromPlainTables(SampleDirectory.Query query) throws SQLException {
        List<PlainTables.Found> found =
                target().detail(PlainTables.class).orElseThrow().find(query);
        for (PlainTables.Found item : found) {
            WrongReply.check(item.name(), item.properties().size(), SampleDirectory.PROPERTIES.size());
            check(query, item.properties().getOrDefault(query.property(), ""));
        }
        return found.size();
    }

    private static int check(SampleDirectory.Query query, String value) {
        if (!query.isMetBy(value)) {
            throw new WrongReply(query + " gave an item with " + value);
        }
        return 1;
    }
}
