package io.kicker.system.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** What a test does with a browser, and asks of it. */
final class Browser implements AutoCloseable {
    private static final String BLANK = "about:blank";
    private static final ConditionFactory PATIENTLY =
            await().atMost(Demo.PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(40));

    private final RemoteWebDriver driver;
    private final Supplier<List<String>> complaints;

    Browser(RemoteWebDriver driver, Supplier<List<String>> complaints) {
        this.driver = driver;
        this.complaints = complaints;
    }

    static void eventually(ThrowingRunnable assertion) {
        PATIENTLY.untilAsserted(assertion);
    }

    /** Loads the page afresh, even if only the fragment differs. */
    void open(URI address) {
        if (!address().equals(BLANK)) {
            leave();
        }
        driver.get(address.toString());
    }

    void leave() {
        driver.get(BLANK);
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

    /** Types over the text in the search box. */
    void search(CharSequence keys) {
        run("const box = document.getElementById('search'); box.focus(); box.select()");
        press(keys);
    }

    void click(String selector) {
        PATIENTLY
                .ignoreExceptions()
                .untilAsserted(
                        () -> driver.findElement(By.cssSelector(selector)).click());
    }

    /** Moves the mouse to some pixels right of an element's centre. */
    void point(String selector, int x) {
        new Actions(driver, Duration.ZERO)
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
        eventually(() -> requirement.accept(texts(selector)));
    }

    void awaitTexts(String selector, String... expected) {
        awaitTexts(selector, texts -> assertThat(texts).as(selector).containsExactly(expected));
    }

    /** How opaque the first element that fits is, with all that holds it; NaN if there is none. */
    double opacity(String selector) {
        return Double.parseDouble((String) run("""
                const opacity = (node) => (node ? getComputedStyle(node).opacity * opacity(node.parentElement) : 1);
                const found = document.querySelector(arguments[0]);
                return String(found ? opacity(found) : NaN);
                """, selector));
    }

    /** Whether the first element that fits is what the user sees at its place. */
    boolean isInSight(String selector) {
        return (Boolean) run("""
                const found = document.querySelector(arguments[0]);
                const { x, y, height } = found.getBoundingClientRect();
                return document.elementFromPoint(x + 1, y + height / 2) === found;
                """, selector);
    }

    /** Whether any element that fits is too narrow for its text. */
    boolean isAnyCut(String selector) {
        return (Boolean) run(
                "return [...document.querySelectorAll(arguments[0])].some(e => e.scrollWidth > e.clientWidth)",
                selector);
    }

    /** Scripts' errors since the last call. Chromium adds failed requests, and breaches of the content security policy. */
    List<String> complaints() {
        return complaints.get();
    }

    /** Leaves a screenshot in {@code target/screenshots}. */
    void photograph(String name) {
        try {
            Path folder = Files.createDirectories(
                    Path.of("target", "screenshots", driver.getCapabilities().getBrowserName()));
            Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }
}
