package io.kicker.services.finder.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.kicker.ioc.Ioc;
import io.kicker.limit.Settings;
import io.kicker.services.finder.FinderIoc;
import io.kicker.services.finder.internal.item.FinderException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The contract on a real database server, which {@code .ci/install-databases} installs. */
@Tag("peers")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServerStoreContract extends StoreContract {
    private PrivateServer server;

    abstract void start(PrivateServer unstarted) throws Exception;

    @BeforeAll
    void startServer() throws Exception {
        server = new PrivateServer();
        start(server);
    }

    @AfterAll
    void stopServer() throws Exception {
        server.stop();
    }

    @Override
    String newLocation() throws SQLException {
        return server.newDatabase();
    }

    @Override
    Connection connect() throws SQLException {
        return DriverManager.getConnection(location, null, PrivateServer.PASSWORD);
    }

    @Override
    Map<String, String> environment() {
        return Map.of("KICKER_FINDER_PASSWORD", PrivateServer.PASSWORD);
    }

    @Test
    void aLostServerIsReportedAndFoundAgainByAnIocThatRunsOrStartsMeanwhile() throws Exception {
        String url = location + "&password=" + PrivateServer.PASSWORD;
        try (var early = new FinderIoc(Ioc.builder().loadText("record(ai, before)"), url)) {
            server.crash();
            early.add("meanwhile");
            early.await(() -> !early.isWell("finder"));
            assertThatThrownBy(early::listed)
                    .hasMessageContaining("127.0.0.1")
                    .hasMessageNotContaining(PrivateServer.PASSWORD);

            try (var late = new FinderIoc(Ioc.builder(), url)) {
                assertThat(late.isWell("finder")).isFalse();
                server.restart();
                early.await(() -> early.isWell("finder"));
                late.await(() -> late.isWell("finder"));
                assertThat(late.listed()).containsExactly("before", "meanwhile");
            }
        } finally {
            server.restart();
        }
    }

    @Test
    void aWrongOrMissingPasswordIsNotWaitedOut() {
        for (String url : List.of(location, location + "&password=wrong")) {
            assertThatThrownBy(() -> Store.openWhenPossible(url, Settings.of(Map.of()), 1))
                    .isInstanceOf(FinderException.class);
        }
    }

    @Test
    void aPasswordMayComeFromAFileAndIsNeverInAnError(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("password"), PrivateServer.PASSWORD + "\n");
        Store.openExisting(
                        location.replace("mariadb", "mysql"),
                        Settings.of(Map.of("KICKER_FINDER_PASSWORD_FILE", file.toString())))
                .close();
        for (String url :
                new String[] {location, location + "&password=hunter2", location.replace("//", "//u:hunter2@")}) {
            Throwable refusal = catchThrowable(
                    () -> Store.openExisting(url, Settings.of(Map.of("KICKER_FINDER_PASSWORD", "hunter2"))));
            assertThat(refusal).isInstanceOf(FinderException.class);
            var trace = new StringWriter();
            refusal.printStackTrace(new PrintWriter(trace));
            assertThat(trace.toString()).containsIgnoringCase("password").doesNotContain("hunter2");
        }
    }
}
