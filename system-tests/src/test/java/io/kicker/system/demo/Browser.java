package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the path, which can reach nothing but loopback. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    Browser() {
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
        // With both programs named, Selenium does not try to download either.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 1280, "height", 760, "deviceScaleFactor", 1, "mobile", false));
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the path"));
    }

    /** Loads the page afresh, even if only the fragment differs. */
    void open(URI address) {
        driver.get("about:blank");
        driver.get(address.toString());
    }

    String address() {
        return driver.getCurrentUrl();
    }

    void back() {
        driver.navigate().back();
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void click(String selector) {
        await().atMost(Demo.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(
                        () -> driver.findElement(By.cssSelector(selector)).click());
    }

    /** Moves the mouse to some pixels right of an element's centre. */
    void point(String selector, int x) {
        new Actions(driver)
                .moveToElement(driver.findElement(By.cssSelector(selector)), x, 0)
                .perform();
    }

    void dragBy(int x) {
        new Actions(driver).clickAndHold().moveByOffset(x, 0).release().perform();
    }

    void doubleClick() {
        new Actions(driver).doubleClick().perform();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** The text of each element that fits, at one moment. */
    List<String> texts(String selector) {
        Object texts = run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    void awaitTexts(String selector, Consumer<List<String>> requirement) {
        await().atMost(Demo.PATIENCE).untilAsserted(() -> requirement.accept(texts(selector)));
    }

    void awaitTexts(String selector, String... expected) {
        awaitTexts(selector, texts -> assertThat(texts).as(selector).containsExactly(expected));
    }

    /** Scripts' errors, failed requests and breaches of the content security policy, since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Leaves a screenshot in {@code target/screenshots}. */
    void photograph(String name) throws IOException {
        Path folder = Files.createDirectories(Path.of("target", "screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
