package io.kicker.services.finder.internal.store;

class MariadbStoreTest extends ServerStoreContract {
    @Override
    void start(PrivateServer server) throws Exception {
        server.startMariadb();
    }
}
