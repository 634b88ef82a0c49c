package org.example.orbit;

import io.kicker.client.Client;
import io.kicker.client.Options;
import io.kicker.network.Network;
import java.util.List;
import java.util.Map;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.linear.SingularValueDecomposition;

/** Flattens the horizontal orbit of {@code kicker ioc --demo}, with the first corrector of each cell. */
public final class OrbitCorrection {
    private static final String ORBIT = "example:orbit";
    private static final String KICKS = "example:kicks";
    private static final double TRIAL_MRAD = 0.02;

    private static final Options NEXT_READING = Options.DEFAULT.withRequest("record[next=1]");

    private final Client client;

    private OrbitCorrection(Client client) {
        this.client = client;
    }

    public static void main(String[] args) {
        // Network.site() would search the facility, where PVs of these names may move real magnets.
        try (var client = Client.on(Network.local())) {
            new OrbitCorrection(client).run();
        }
    }

    private void run() {
        gather(ORBIT, find("elemType=BPM elemField=x"), "tag");
        gather(KICKS, find("elemType=HCOR elemName=*:HCOR1 handle=setpoint"), "none");
        RealVector kicks = new ArrayRealVector(client.get(KICKS).asDoubles());
        RealVector orbit = nextOrbit();
        System.out.printf("%d BPMs, %d correctors%n", orbit.getDimension(), kicks.getDimension());
        System.out.printf("before: %.4f mm rms%n", rms(orbit));

        RealVector chosen = kicks;
        try {
            var solver = new SingularValueDecomposition(measureResponse(kicks, orbit)).getSolver();
            chosen = kicks.subtract(solver.solve(orbit));
        } finally {
            System.out.printf("after:  %.4f mm rms%n", rms(steer(chosen)));
        }
    }

    /** The names that match a query of the item finder, in the beam's order. */
    private List<String> find(String query) {
        return client.call("cfService:query", Map.of("_query", query, "_sort", "sEnd"))
                .getArray("value.channelName")
                .toStrings();
    }

    /** Makes one PV stand for many. */
    private void gather(String name, List<String> members, String align) {
        client.call("gather", Map.of("op", "create", "name", name, "pvs", members, "align", align));
    }

    /** How far each BPM moves, in mm, for a mrad of each corrector. */
    private RealMatrix measureResponse(RealVector kicks, RealVector orbit) {
        RealMatrix response = MatrixUtils.createRealMatrix(orbit.getDimension(), kicks.getDimension());
        for (int corrector = 0; corrector < kicks.getDimension(); corrector++) {
            RealVector trial = kicks.copy();
            trial.addToEntry(corrector, TRIAL_MRAD);
            response.setColumnVector(corrector, steer(trial).subtract(orbit).mapDivide(TRIAL_MRAD));
        }
        return response;
    }

    /** Sets the correctors, and gives the orbit that follows. */
    private RealVector steer(RealVector kicks) {
        client.put(KICKS, kicks.toArray());
        return nextOrbit();
    }

    private RealVector nextOrbit() {
        var orbit = new ArrayRealVector(client.get(ORBIT, NEXT_READING).asDoubles());
        if (orbit.isNaN()) {
            throw new IllegalStateException("some BPMs gave no reading");
        }
        return orbit;
    }

    private static double rms(RealVector orbit) {
        return orbit.getNorm() / Math.sqrt(orbit.getDimension());
    }
}
