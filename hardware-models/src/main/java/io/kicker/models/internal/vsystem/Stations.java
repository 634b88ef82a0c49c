package io.kicker.models.internal.vsystem;

import io.kicker.models.Link;
import io.kicker.models.Resource;
import io.kicker.models.Simulation;
import io.kicker.models.Values;
import io.kicker.network.Wire.Direction;

/** A client and a server on one Ethernet. Times are in seconds. */
final class Stations {
    final Simulation simulation;
    final Station client;
    final Station server;
    final Resource ethernet;
    final int payloadBytes;
    final double call;
    final double serveGet;
    final double decode;

    private final double message;
    private final double uncharged;
    private final int headerBytes;
    private final double byteSeconds;

    /** One machine, with the accounts that VMS keeps of it. */
    final class Station {
        private final Resource cpu;
        double chargedSeconds;
        int messagesSent;
        int messagesReceived;

        private Station(String name) {
            cpu = simulation.resource(name);
        }

        void compute(double seconds, Runnable then) {
            chargedSeconds += seconds;
            cpu.use(seconds, then);
        }

        void send(Runnable then) {
            messagesSent++;
            chargedSeconds += message;
            cpu.use(message + uncharged, then);
        }

        void receive(double unpacking, Runnable then) {
            messagesReceived++;
            chargedSeconds += message + unpacking;
            cpu.use(message + uncharged + unpacking, then);
        }
    }

    Stations(Simulation simulation, Values values) {
        this.simulation = simulation;
        client = new Station("client_cpu");
        server = new Station("server_cpu");
        ethernet = simulation.resource("ethernet");
        payloadBytes = values.integer("payload_bytes");
        call = values.number("call_ms") / 1e3;
        serveGet = values.number("serve_get_ms") / 1e3;
        decode = values.number("decode_ms") / 1e3;
        message = values.number("message_ms") / 1e3;
        uncharged = values.number("uncharged_ms") / 1e3;
        headerBytes = values.integer("header_bytes");
        byteSeconds = 8e-6 / values.number("ethernet_mbit_s");
    }

    void transmit(int payload, Runnable then) {
        ethernet.use((payload + headerBytes) * byteSeconds, then);
    }

    /** Calls from the client, which cost the server so much to take in. */
    MessagePacker calls(boolean packed, double atServer) {
        return new MessagePacker(
                this, new MessagePacker.End(client, call), new MessagePacker.End(server, atServer), packed, 0);
    }

    /** Values from the server: the replies to gets, and updates. */
    MessagePacker values(boolean packed, double holdSeconds) {
        return new MessagePacker(
                this,
                new MessagePacker.End(server, serveGet),
                new MessagePacker.End(client, decode),
                packed,
                holdSeconds);
    }

    /** The bare replies to synchronous puts. */
    MessagePacker receipts() {
        return new MessagePacker(this, new MessagePacker.End(server, 0), new MessagePacker.End(client, 0), false, 0);
    }

    /** Charges a message to the server as the call of a get, and one from it as the reply. */
    Link link(boolean packed) {
        return () -> new Session(calls(packed, 0), values(packed, 0));
    }

    private record Session(MessagePacker toServer, MessagePacker toClient) implements Link.Connection {
        @Override
        public void carry(Direction direction, int bytes, Runnable arrived) {
            (direction == Direction.TO_SERVER ? toServer : toClient).post(bytes, arrived);
        }

        @Override
        public void close() {
            toServer.close();
            toClient.close();
        }
    }
}
