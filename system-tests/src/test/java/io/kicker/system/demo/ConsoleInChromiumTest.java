package io.kicker.system.demo;

import org.junit.jupiter.api.Nested;

class ConsoleInChromiumTest extends ConsoleInBrowser {
    @Override
    Browser launch() {
        return Browsers.chromium();
    }

    /** These read Chromium's log of failed requests, and take the manual's picture. */
    @Nested
    class OfTheDemo extends DemoCases {
        OfTheDemo() {
            super(shared);
        }
    }
}
