package io.kicker.system.demo;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** Runs the console's cases in one browser, which is started only once. */
@Timeout(300)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserCases {
    Browser shared;

    abstract Browser launch();

    @BeforeAll
    void startTheBrowser() {
        shared = launch();
    }

    @AfterAll
    void stopTheBrowser() {
        if (shared != null) {
            shared.close();
        }
    }

    @Nested
    class Lists extends ListCases {
        Lists() {
            super(shared);
        }
    }

    @Nested
    class Cards extends CardCases {
        Cards() {
            super(shared);
        }
    }

    @Nested
    class Connections extends ConnectionCases {
        Connections() {
            super(shared);
        }
    }
}
