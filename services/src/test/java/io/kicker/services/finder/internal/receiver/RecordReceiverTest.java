package io.kicker.services.finder.internal.receiver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kicker.client.Client;
import io.kicker.ioc.Ioc;
import io.kicker.ioc.time.ManualClock;
import io.kicker.network.Network;
import io.kicker.services.finder.internal.item.Item;
import io.kicker.services.finder.internal.item.Label;
import io.kicker.services.finder.internal.item.LabelKey;
import io.kicker.services.finder.internal.store.Store;
import io.kicker.services.recsync.internal.Announcement;
import io.kicker.services.recsync.internal.RecSync;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("NullAway.Init")
class RecordReceiverTest {
    @TempDir
    Path folder;

    private final ManualClock clock = new ManualClock(Instant.EPOCH);
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private Client client;
    private Announcement announcement;

    @AfterEach
    void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    @Test
    void listsWithRecceiversPropertiesAndKeepsWhatPeopleAdded() throws Exception {
        try (Store store = Store.open(store())) {
            store.change(transaction -> {
                transaction.define(LabelKey.property("cell"), "ops");
                transaction.put(new Item("a", "ops", Label.property("cell", "7")));
            });
        }
        start(Map.of());
        Socket ioc = upload(
                RecSync.addInfo(0, "IOCNAME", "one"),
                RecSync.addInfo(0, "HOSTNAME", "crate"),
                RecSync.addInfo(0, "RSRV_SERVER_PORT", "5064"),
                RecSync.addRecord(1, "ai", "a"),
                RecSync.addAlias(1, "b"),
                RecSync.addInfo(1, "recordDesc", "Beam"),
                RecSync.addInfo(1, "archive", "1Hz"),
                RecSync.addInfo(1, "cell", "unasked"),
                RecSync.addRecord(2, "bo", "wordy"),
                RecSync.addInfo(2, "archive", "x".repeat(801)),
                RecSync.addRecord(3, "bo", "withdrawn"),
                RecSync.numbered(RecSync.DEL_RECORD, 3),
                RecSync.numbered(0x7777, 0));
        awaitCount("pvStatus=Active", 3);

        assertThat(count("iocName=one hostName=crate iocIP=127.0.0.1 recceiverID=r caPort=5064 time=2* recordType=ai"
                        + " recordDesc=Beam archive=1Hz iocid=127.0.0.1:" + ioc.getLocalPort()))
                .isEqualTo(2);
        assertThat(count("b alias=a")).isOne();
        ioc.close();
        awaitCount("pvStatus=Inactive", 3);
        upload(RecSync.addRecord(1, "ai", "a"));
        awaitCount("pvStatus=Active", 1);
        assertThat(count("a cell=7 archive!=*")).isOne();
    }

    @Test
    void aSilentIocBecomesInactive() throws Exception {
        start(Map.of());
        upload(RecSync.addRecord(1, "ai", "a"));
        awaitCount("pvStatus=Active", 1);
        await().until(() -> {
            clock.advance(Duration.ofSeconds(15));
            return count("pvStatus=Inactive") == 1;
        });
    }

    @Test
    void anIocIsRecalledWhenAnotherThatTookItsNameStops() throws Exception {
        start(Map.of());
        Socket first = upload(RecSync.addRecord(1, "ai", "shared"), RecSync.addRecord(2, "ai", "own"));
        awaitCount("pvStatus=Active", 2);
        upload(RecSync.addRecord(1, "bo", "shared")).close();

        assertThat(first.getInputStream().read()).isEqualTo(-1);
        assertThat(count("own pvStatus=Active")).isOne();
    }

    @Test
    void whatAnEarlierRunLeftActiveBecomesInactive() throws Exception {
        try (Store store = Store.open(store())) {
            store.change(transaction -> {
                transaction.define(LabelKey.property("pvStatus"), "ioc");
                transaction.define(LabelKey.property("recceiverID"), "ioc");
                for (String id : List.of("r", "other")) {
                    transaction.put(new Item(
                            id, "ioc", Label.property("pvStatus", "Active"), Label.property("recceiverID", id)));
                }
            });
        }
        start(Map.of());
        awaitCount("r pvStatus=Inactive", 1);
        assertThat(count("other pvStatus=Active")).isOne();
    }

    @Test
    void aFaultyOrOversizedUploadCostsOnlyItsConnection() throws Exception {
        start(Map.of("EPICS_KICKER_MAX_RECCEIVER_BYTES", "2000"));
        for (byte[] faulty : List.of(
                "GET / HTTP/1.1".getBytes(StandardCharsets.UTF_8),
                RecSync.numbered(RecSync.ADD_RECORD, 1),
                RecSync.addRecord(1, "ai", "x".repeat(1000)))) {
            assertThat(upload(RecSync.addRecord(9, "ai", "partial"), faulty)
                            .getInputStream()
                            .read())
                    .isEqualTo(-1);
        }
        upload(RecSync.addRecord(1, "ai", "a"));
        awaitCount("a", 1);
        assertThat(count("*")).isOne();
    }

    @Test
    void aLocalFinderAnnouncesOnlyOnLoopback() {
        assertThatThrownBy(() -> Ioc.builder()
                        .network(Network.isolated())
                        .service("finder", Map.of("store", List.of(store()), "recceiver", List.of("0.0.0.0:0")))
                        .start())
                .hasMessageContaining("on a local network");
    }

    @Test
    void moreIocsThanMayUploadRestartAtOnce() throws Exception {
        restartAtOnce(50, 20);
    }

    @Test
    @Tag("long")
    @Timeout(1800)
    void aThousandIocsOfAThousandRecordsRestartAtOnce() throws Exception {
        restartAtOnce(Integer.getInteger("iocs", 1000), 1000);
    }

    private void restartAtOnce(int iocs, int records) throws Exception {
        start(Map.of());
        long heapBefore = liveHeap();
        List<Socket> sockets = List.of();
        for (String run : List.of("first", "second")) {
            long began = System.nanoTime();
            for (Socket socket : sockets) {
                socket.close();
            }
            sockets = new ArrayList<>();
            for (int i = 0; i < iocs; i++) {
                sockets.add(connect());
            }
            List<Socket> connected = sockets;
            var sent = CompletableFuture.runAsync(() -> sendAll(connected, records, run));
            long mostHeap = 0;
            var millis = new ArrayList<Long>();
            for (int listed = 0; listed < iocs * records; Thread.sleep(iocs / 4)) {
                long asked = System.nanoTime();
                listed = count("pvStatus=Active hostName=" + run);
                assertThat(listed % records)
                        .as("an IOC is listed whole or not at all")
                        .isZero();
                millis.add((System.nanoTime() - asked) / 1_000_000);
                mostHeap = millis.size() % 20 == 1 ? Math.max(mostHeap, liveHeap()) : mostHeap;
                assertThat(sent).isNotCompletedExceptionally();
            }
            millis.sort(null);
            System.out.printf(
                    "%s start of %d IOCs: %d s, live heap +%d MB, %d queries, median %d ms, longest %d ms%n",
                    run,
                    iocs,
                    (System.nanoTime() - began) / 1_000_000_000,
                    (mostHeap - heapBefore) >> 20,
                    millis.size(),
                    millis.get(millis.size() / 2),
                    millis.get(millis.size() - 1));
            assertThat(mostHeap - heapBefore).isLessThan(64 << 20);
            assertThat(count("*")).isEqualTo(iocs * records);
        }
    }

    /** Each IOC sends as soon as it is greeted. */
    private static void sendAll(List<Socket> sockets, int records, String host) {
        var left = new ArrayList<>(IntStream.range(0, sockets.size()).boxed().toList());
        await().pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(15))
                .until(() -> {
                    for (Integer ioc : List.copyOf(left)) {
                        if (sockets.get(ioc).getInputStream().available() > 0) {
                            var messages = new ArrayList<>(List.of(
                                    RecSync.addInfo(0, "IOCNAME", "ioc" + ioc), RecSync.addInfo(0, "HOSTNAME", host)));
                            for (int i = 1; i <= records; i++) {
                                messages.add(RecSync.addRecord(i, "ai", "SR:C" + ioc + ":Signal" + i));
                                messages.add(RecSync.addInfo(i, "recordDesc", "Signal number " + i));
                            }
                            send(sockets.get(ioc), messages);
                            left.remove(ioc);
                        }
                    }
                    return left.isEmpty();
                });
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private String store() {
        return folder.resolve("site.finder").toString();
    }

    private void start(Map<String, String> environment) throws IOException {
        var udp = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        opened.push(udp);
        Ioc finder = Ioc.builder()
                .network(Network.isolated())
                .environment(environment)
                .clock(clock)
                .service(
                        "finder",
                        Map.of(
                                "store", List.of(store()),
                                "recceiver", List.of("0"),
                                "recceiver-id", List.of("r"),
                                "recceiver-info", List.of("archive"),
                                "recceiver-announce", List.of("127.0.0.1:" + udp.getLocalPort())))
                .start();
        opened.push(finder);
        client =
                Client.builder(finder.network()).timeout(Duration.ofSeconds(60)).build();
        opened.push(client);
        var packet = new DatagramPacket(new byte[Announcement.BYTES], Announcement.BYTES);
        udp.setSoTimeout(30_000);
        udp.receive(packet);
        announcement = Objects.requireNonNull(Announcement.decode(packet));
        // The receiver defines its properties in the background, and until then a query for one is refused.
        await().atMost(Duration.ofSeconds(30)).ignoreExceptions().until(() -> count("iocid=*") == 0);
    }

    private Socket connect() throws IOException {
        var socket = new Socket(
                announcement.server().getAddress(), announcement.server().getPort());
        opened.push(socket);
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(RecSync.clientGreet(announcement.key()));
        return socket;
    }

    private Socket upload(byte[]... messages) throws IOException {
        Socket socket = connect();
        send(socket, List.of(messages));
        return socket;
    }

    private static void send(Socket socket, List<byte[]> messages) throws IOException {
        assertThat(socket.getInputStream().readNBytes(9)).isEqualTo(RecSync.serverGreet());
        var bytes = new ByteArrayOutputStream();
        messages.forEach(bytes::writeBytes);
        bytes.writeBytes(RecSync.numbered(RecSync.UPLOAD_DONE, 0));
        bytes.writeTo(socket.getOutputStream());
    }

    private int count(String query) {
        return (int) client.call("pva://cfService:query", Map.of("_query", query, "_count", "true"))
                .getArray("value.count")
                .getLong(0);
    }

    private void awaitCount(String query, int expected) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(count(query)).isEqualTo(expected));
    }
}
