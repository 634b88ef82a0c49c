package io.kicker.system.demo;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * Starts headless browsers from the path, which look up no host's name, and accept the tests' certificates. With both a
 * browser and its driver named, Selenium does not try to download either.
 */
final class Browsers {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 860;

    private Browsers() {}

    static Browser chromium() {
        var options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // it will not start as root otherwise
        }
        options.setAcceptInsecureCerts(true);
        var driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", WIDTH, "height", HEIGHT, "deviceScaleFactor", 1, "mobile", false));
        return new Browser(
                driver,
                () -> driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                        .map(LogEntry::getMessage)
                        .toList());
    }

    static Browser firefox() {
        var options = new FirefoxOptions()
                .setBinary(onPath("firefox-esr").toPath())
                .addArguments("-headless")
                .addPreference("network.dns.disabled", true)
                .addPreference("network.proxy.type", 0)
                // Or it starts a process for each page.
                .addPreference("fission.autostart", false)
                .addPreference("dom.ipc.processCount", 1)
                .addPreference("dom.ipc.processPrelaunch.enabled", false)
                .enableBiDi();
        options.setAcceptInsecureCerts(true);
        var driver = new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .usingDriverExecutable(onPath("geckodriver"))
                        .build(),
                options);
        driver.manage().window().setSize(new Dimension(WIDTH, HEIGHT));
        var errors = new LinkedBlockingQueue<String>();
        driver.script().addJavaScriptErrorHandler(error -> errors.add(error.getText()));
        return new Browser(driver, () -> {
            List<String> latest = new ArrayList<>();
            errors.drainTo(latest);
            return latest;
        });
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the path"));
    }
}
