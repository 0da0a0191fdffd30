package dev.linden.examples;

import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.observe.LindenTracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.OpenTelemetrySdk;

/** A handler runs in the OpenTelemetry trace of whoever put its tuple. */
public final class Tracing {

  private Tracing() {}

  public static void main(String[] args) {
    try (OpenTelemetrySdk telemetry =
            OpenTelemetrySdk.builder()
                .setPropagators(ContextPropagators.create(W3CTraceContextPropagator.getInstance()))
                .build();
        Space space =
            Linden.at(args.length > 0 ? args[0] : "mem:")
                .observe(new LindenTracing(telemetry))
                .open()) {
      space
          .worker("mailer")
          .on(
              Template.of("kind", "mail"),
              job ->
                  job.put(
                      Tuple.of("kind", "sent").data(Span.current().getSpanContext().getTraceId())))
          .start();

      Span request = telemetry.getTracer("shop").spanBuilder("checkout").startSpan();
      try (Scope scope = request.makeCurrent()) {
        space.put(Tuple.of("kind", "mail"));
      }
      request.end();

      Object trace = space.read(Template.of("kind", "sent")).data();
      System.out.println("same trace: " + request.getSpanContext().getTraceId().equals(trace));
    }
  }
}
