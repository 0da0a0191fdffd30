package dev.linden.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** The Chromium that is on the path, without a window. */
final class Chromium implements AutoCloseable {

  /** Selenium warns that it lacks bindings for DevTools, which are not used. */
  private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

  final ChromeDriver driver;

  Chromium() {
    SELENIUM.setLevel(Level.SEVERE);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(program("chromium"))
            .addArguments(
                "--headless",
                "--window-size=1280,900",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // It does not start as root otherwise.
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .build(),
            options);
  }

  private static File program(String name) {
    Optional<File> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> new File(folder, name))
            .filter(File::canExecute)
            .findFirst();
    assumeTrue(found.isPresent(), name + " is not installed");
    return found.orElseThrow();
  }

  /** Waits for it to be there. */
  WebElement find(String selector) {
    return until(() -> driver.findElement(By.cssSelector(selector)));
  }

  /** Waits until what the selector finds has this text in it. */
  void sees(String selector, String text) {
    until(() -> assertThat(driver.findElement(By.cssSelector(selector)).getText()).contains(text));
  }

  void press(String label) {
    until(
            () ->
                driver.findElement(
                    By.xpath(
                        "//*[self::button or self::summary][normalize-space()='" + label + "']")))
        .click();
  }

  void type(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  WebElement focused() {
    return driver.switchTo().activeElement();
  }

  /** What scripts threw, and what the content security policy blocked, since the last call. */
  List<String> errors() {
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  private static <T> T until(Supplier<T> step) {
    List<T> result = new ArrayList<>();
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .ignoreExceptionsInstanceOf(WebDriverException.class)
        .untilAsserted(() -> result.add(step.get()));
    return result.get(0);
  }

  @Override
  public void close() {
    driver.quit();
  }
}
