package io.kicker.services.finder.internal.store;

class PostgresqlStoreTest extends ServerStoreContract {
    @Override
    void start(PrivateServer server) throws Exception {
        server.startPostgresql();
    }
}
