package io.kicker.services.demo.shared;

import java.util.List;
import java.util.Random;

/** The linear optics of one plane: the closed orbit and the tune that the magnets' settings give. */
enum Optics {
    X(33.22, 1, Element.Kind.HCOR),
    Y(16.26, -1, Element.Kind.VCOR);

    private static final double MISALIGNMENT_MRAD = 0.004;

    /** On an integer tune there is no closed orbit. The model stays this far off it, so that it always has an answer. */
    private static final double LEAST_DETUNING = 0.02;

    private final double designTune;
    private final int focusing;
    private final Element.Kind corrector;

    Optics(double designTune, int focusing, Element.Kind corrector) {
        this.designTune = designTune;
        this.focusing = focusing;
        this.corrector = corrector;
    }

    Element.Kind corrector() {
        return corrector;
    }

    /** The beta function, in metres. */
    double beta(Element at) {
        return 12 + 8 * focusing * Math.cos(Math.PI * at.turnFraction() * Element.GIRDERS);
    }

    /** The betatron phase at the design tune, in radians from the start of the ring. */
    double phase(Element at) {
        return 2 * Math.PI * designTune * at.turnFraction();
    }

    /** The tune, given each quadrupole's change of integrated strength in 1/m. */
    double tune(double[] trims) {
        double shift = 0;
        for (Element quadrupole : Element.Kind.QUAD.all()) {
            shift += focusing * beta(quadrupole) * trims[quadrupole.girder()] / (4 * Math.PI);
        }
        return designTune + shift;
    }

    /** The orbit in mm at each BPM, given each corrector's kick in mrad. Misaligned quadrupoles add their own kicks. */
    double[] orbit(double tune, double[] kicks) {
        var orbit = new double[Element.GIRDERS];
        var misalignments = new Random(focusing);
        List<Element> monitors = Element.Kind.BPM.all();
        for (Element quadrupole : Element.Kind.QUAD.all()) {
            addKick(orbit, monitors, tune, quadrupole, MISALIGNMENT_MRAD * misalignments.nextGaussian());
        }
        for (Element magnet : corrector.all()) {
            addKick(orbit, monitors, tune, magnet, kicks[magnet.girder()]);
        }
        return orbit;
    }

    private void addKick(double[] orbit, List<Element> monitors, double tune, Element source, double kick) {
        if (kick == 0) {
            return;
        }
        double sine = Math.sin(Math.PI * tune);
        double gain =
                kick * Math.sqrt(beta(source)) / (2 * Math.copySign(Math.max(LEAST_DETUNING, Math.abs(sine)), sine));
        for (Element monitor : monitors) {
            double advance = 2 * Math.PI * tune * Math.abs(monitor.turnFraction() - source.turnFraction());
            orbit[monitor.girder()] += gain * Math.sqrt(beta(monitor)) * Math.cos(advance - Math.PI * tune);
        }
    }
}
