package io.kicker.system.demo;

class ConsoleInFirefoxTest extends ConsoleInBrowser {
    @Override
    Browser launch() {
        return Browsers.firefox();
    }
}
