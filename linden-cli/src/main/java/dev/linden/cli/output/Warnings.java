package dev.linden.cli.output;

import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/** The process's logging: nothing from libraries, and Linden's warnings only when asked for. */
public final class Warnings implements SLF4JServiceProvider {

  private static volatile @Nullable Terminal audience;

  /** Call it before anything logs. */
  public static void install() {
    System.setProperty("slf4j.provider", Warnings.class.getName());
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    // The PostgreSQL driver logs a URL that it cannot parse, password and all.
    System.setProperty("java.util.logging.config.file", "/dev/null");
  }

  /** For commands that run on through trouble, and so cannot report it by ending. */
  public static void showOn(Terminal terminal) {
    audience = terminal;
  }

  private static void say(String message) {
    Terminal terminal = audience;
    if (terminal != null) {
      terminal.say(message);
    }
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return name ->
        name.startsWith("dev.linden.") ? new WarningLogger(Warnings::say) : NOPLogger.NOP_LOGGER;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return new BasicMarkerFactory();
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return new NOPMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0";
  }

  @Override
  public void initialize() {}
}
