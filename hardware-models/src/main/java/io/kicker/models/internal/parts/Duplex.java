package io.kicker.models.internal.parts;

import io.kicker.models.Link;
import io.kicker.models.Resource;
import io.kicker.models.Window;
import io.kicker.network.Wire.Direction;
import java.util.List;

/**
 * A connection with a window for each direction.
 *
 * @param own the resources that no other connection uses
 */
public record Duplex(Window toServer, Window toClient, List<Resource> own) implements Link.Connection {
    @Override
    public void carry(Direction direction, int bytes, Runnable arrived) {
        (direction == Direction.TO_SERVER ? toServer : toClient).send(bytes, arrived);
    }

    @Override
    public void close() {
        toServer.close();
        toClient.close();
        own.forEach(Resource::retire);
    }
}
