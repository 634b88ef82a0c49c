package io.kicker.system.demo;

import org.junit.jupiter.api.Nested;

class ConsoleInChromiumTest extends ConsoleInBrowser {
    @Override
    Browser launch() {
        return Browsers.chromium();
    }

    /** These read Chromium's log of failed requests. */
    @Nested
    class OfTheDemo extends DemoCases {
        OfTheDemo() {
            super(shared);
        }
    }
}
