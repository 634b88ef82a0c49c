package io.kicker.system.demo;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The browsers share this class, so that parallel forks never run both at once. */
@Tag("peers")
class ConsoleInBrowsersTest {
    @Nested
    class InChromium extends BrowserCases {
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

    @Nested
    class InFirefox extends BrowserCases {
        @Override
        Browser launch() {
            return Browsers.firefox();
        }
    }
}
