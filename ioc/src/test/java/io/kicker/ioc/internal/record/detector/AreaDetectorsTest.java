package io.kicker.ioc.internal.record.detector;

import static org.assertj.core.api.Assertions.assertThat;

import io.kicker.ioc.Ioc;
import io.kicker.ioc.SimulatedIoc;
import io.kicker.pvdata.Array;
import io.kicker.pvdata.Structure;
import io.kicker.pvdata.Union;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class AreaDetectorsTest {
    /** Each line is a port, one of its parameters, and the type of record that writes it or, if numeric, reads it. */
    private static final String PARAMETERS = """
            CAM ACQUIRE bo
            CAM ACQUIRE_BUSY ai
            CAM ACQ_TIME ao
            CAM ACQ_PERIOD ao
            CAM NIMAGES ao
            CAM IMAGE_MODE ao
            CAM STATUS ai
            CAM ARRAY_COUNTER ai
            CAM ARRAY_CALLBACKS bo
            CAM SIZE_X ao
            CAM BIN_X ao
            CAM GAIN ao
            OUT NDARRAY_PORT stringout
            OUT ENABLE_CALLBACKS bo
            OUT PLUGIN_TYPE stringin
            OUT ARRAY_SIZE_X ai
            OUT COMPUTE_STATISTICS bo
            OUT MAX_VALUE ai
            OUT COMPUTE_CENTROID bo
            OUT CENTROIDX_VALUE ai
            OUT CENTROIDY_VALUE ai
            ROI NDARRAY_PORT stringout
            ROI ENABLE_CALLBACKS bo
            ROI DIM0_ENABLE bo
            ROI DIM0_MIN ao
            ROI DIM0_SIZE ao
            ROI DIM0_BIN ao
            ROI DIM0_MAX_SIZE ai
            TIF NDARRAY_PORT stringout
            TIF ENABLE_CALLBACKS bo
            TIF FILE_PATH stringout
            TIF FILE_NAME stringout
            TIF FILE_TEMPLATE stringout
            TIF FULL_FILE_NAME stringin
            TIF FILE_NUMBER ao
            TIF WRITE_MODE ao
            TIF NUM_CAPTURE ao
            TIF NUM_CAPTURED ai
            TIF CAPTURE busy""";

    @RegisterExtension
    final SimulatedIoc ioc = new SimulatedIoc();

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        var database = new StringBuilder("""
                record(waveform, pixels) {
                    field(DTYP, asynInt16ArrayIn) field(INP, "@asyn(OUT,0,1)STD_ARRAY_DATA") field(SCAN, "I/O Intr")
                    field(FTVL, SHORT) field(NELM, 1000)
                }
                """);
        for (String line : PARAMETERS.lines().toList()) {
            List<String> words = List.of(line.split(" "));
            String type = words.get(2);
            database.append(
                    "record(%s, %s:%s) { field(DTYP, %s) %s, \"@asyn(%2$s,0,1)%3$s\") info(asyn:READBACK, 1) }\n"
                            .formatted(
                                    type,
                                    words.get(0),
                                    words.get(1),
                                    type.startsWith("string") ? "asynOctetRead" : "asynFloat64",
                                    List.of("ai", "stringin").contains(type)
                                            ? "field(SCAN, \"I/O Intr\") field(INP"
                                            : "field(OUT"));
        }
        ioc.start(Ioc.builder().loadText(database.toString()).script(Files.writeString(folder.resolve("st.cmd"), """
                simDetectorConfig("CAM", 40, 20, 3, 0, 0)
                NDROIConfigure("ROI", 20, 0, "CAM", 0)
                NDPvaConfigure("OUT", 20, 0, "CAM", 0, image, 0, 0, 0)
                """)));
        set("CAM:ARRAY_CALLBACKS=1 CAM:ACQ_TIME=0.5 CAM:NIMAGES=4 OUT:NDARRAY_PORT=CAM OUT:ENABLE_CALLBACKS=1");
    }

    private void set(String assignments) {
        for (String assignment : assignments.split(" ", -1)) {
            ioc.put(assignment.replaceFirst("=.*", ""), assignment.replaceFirst(".*=", ""));
        }
        ioc.advance(0);
    }

    private Stream<Double> numbers(String... names) {
        return Stream.of(names).map(ioc::number);
    }

    @Test
    void anAcquisitionTakesItsExposuresAndEnds() {
        set("CAM:IMAGE_MODE=1 CAM:ACQUIRE=1");
        ioc.advance(1.99);
        assertThat(numbers("CAM:ACQUIRE", "CAM:ACQUIRE_BUSY", "CAM:STATUS", "CAM:ARRAY_COUNTER"))
                .containsExactly(1.0, 1.0, 1.0, 3.0);
        ioc.advance(0.01);
        assertThat(numbers("CAM:ACQUIRE", "CAM:ACQUIRE_BUSY", "CAM:STATUS", "CAM:ARRAY_COUNTER"))
                .containsExactly(0.0, 0.0, 0.0, 4.0);
    }

    @Test
    void aContinuousOneKeepsItsPeriodUntilItIsStopped() {
        set("CAM:IMAGE_MODE=2 CAM:ACQ_PERIOD=2 CAM:ACQUIRE=1");
        ioc.advance(10.5);
        set("CAM:ACQUIRE=0");
        ioc.advance(10);
        assertThat(numbers("CAM:ACQUIRE_BUSY", "CAM:ARRAY_COUNTER")).containsExactly(0.0, 6.0);
    }

    @Test
    void theImageFollowsTheRegionAndTheGain() {
        assertThat(ioc.number("CAM:SIZE_X")).isEqualTo(40);
        set("CAM:BIN_X=2 CAM:GAIN=5 OUT:COMPUTE_STATISTICS=1 CAM:ACQUIRE=1");
        ioc.advance(0.5);
        assertThat(numbers("OUT:ARRAY_SIZE_X", "OUT:MAX_VALUE", "pixels.NORD")).containsExactly(20.0, 500.0, 400.0);
        assertThat(((Array) ioc.value("pixels")).getLong(10 * 20 + 10)).isEqualTo(500);
        var image = (Structure) ioc.value("image");
        assertThat(((Union) image.get("value")).member()).isEqualTo("ushortValue");
        assertThat(image.getLong("uncompressedSize")).isEqualTo(800);
        ioc.eventually(() -> ioc.value("OUT:PLUGIN_TYPE").equals("NDPluginPva"));
    }

    /** The spot is at (20, 10), with a sigma of 2.5, so the pixel beside its peak of 100 has 92. */
    @Test
    void aRegionOfInterestCutsAndBinsTheFrame() {
        set("ROI:NDARRAY_PORT=CAM ROI:ENABLE_CALLBACKS=1 ROI:DIM0_ENABLE=1 ROI:DIM0_MIN=17 ROI:DIM0_SIZE=7");
        set("OUT:NDARRAY_PORT=ROI OUT:COMPUTE_STATISTICS=1 OUT:COMPUTE_CENTROID=1 CAM:ACQUIRE=1");
        ioc.advance(0.5);
        assertThat(numbers("ROI:DIM0_MAX_SIZE", "OUT:ARRAY_SIZE_X", "OUT:CENTROIDX_VALUE", "OUT:CENTROIDY_VALUE"))
                .containsExactly(40.0, 7.0, 3.0, 10.0);
        set("ROI:DIM0_MIN=20 ROI:DIM0_SIZE=1000 ROI:DIM0_BIN=2 CAM:ACQUIRE=1");
        ioc.advance(0.5);
        assertThat(numbers("OUT:ARRAY_SIZE_X", "OUT:MAX_VALUE", "pixels.NORD")).containsExactly(10.0, 192.0, 200.0);
    }

    @Test
    void aFilePluginCountsFramesAndSaysThatItWritesNothing() {
        set("TIF:NDARRAY_PORT=OUT TIF:ENABLE_CALLBACKS=1 TIF:WRITE_MODE=2 TIF:NUM_CAPTURE=3 TIF:FILE_NUMBER=7");
        set("TIF:FILE_PATH=/data TIF:FILE_NAME=a TIF:FILE_TEMPLATE=%s%s_%3.3d.tif");
        var captured = ioc.putWithCompletion("TIF:CAPTURE", 1);
        set("CAM:IMAGE_MODE=1 CAM:ACQUIRE=1");
        ioc.advance(1);
        assertThat(captured).isNotDone();
        ioc.advance(1);
        assertThat(captured).isCompleted();
        assertThat(ioc.number("TIF:NUM_CAPTURED")).isEqualTo(3);
        assertThat(ioc.value("TIF:FULL_FILE_NAME")).isEqualTo("/data/a_007.tif");
        assertThat(ioc.messages()).contains("  simulated file writers, which count frames and write nothing: TIF");
    }
}
