package io.triggerd.daemon;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import io.triggerd.serialization.WireName;
import java.util.List;
import org.slf4j.Logger;

/** Sends the log to standard error. It is set up in code, because logback's XML is slow to load. */
public final class Logging extends ContextAwareBase implements Configurator {
  /** These libraries log their start-up at INFO, and requests with their credentials below that. */
  private static final List<String> LIBRARIES =
      List.of(
          "com.google",
          "com.zaxxer",
          "io.netty",
          "io.vertx.ext.web",
          "org.apache",
          "org.flywaydb",
          "software.amazon");

  /** Vert.x's logger repeats a stall every second. It is off, and {@link Watchdog} logs it once. */
  private static final String BLOCKED_THREAD_CHECKER = "io.vertx.core.impl.btc";

  private static volatile Format format = Format.TEXT;

  public enum Format implements WireName {
    TEXT,
    JSON
  }

  /** Applies to the whole process. */
  public static void use(Format chosen) {
    format = chosen;
  }

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    LayoutBase<ILoggingEvent> layout =
        new LayoutBase<>() {
          @Override
          public String doLayout(ILoggingEvent event) {
            LogEntry entry = LogEntry.of(event);
            return format == Format.JSON ? entry.json() : entry.text();
          }
        };
    layout.setContext(context);
    layout.start();
    ConsoleAppender<ILoggingEvent> stderr = new ConsoleAppender<>();
    stderr.setContext(context);
    stderr.setTarget("System.err");
    LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
    encoder.setLayout(layout);
    stderr.setEncoder(encoder);
    stderr.start();

    var root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.toLevel(System.getProperty("triggerd.log.level"), Level.INFO));
    root.addAppender(stderr);
    LIBRARIES.forEach(library -> context.getLogger(library).setLevel(Level.ERROR));
    context.getLogger(BLOCKED_THREAD_CHECKER).setLevel(Level.OFF);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }
}
