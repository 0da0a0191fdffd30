package dev.linden.observe;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.linden.Linden;
import dev.linden.Policy;
import dev.linden.Space;
import dev.linden.Template;
import dev.linden.Tuple;
import dev.linden.Worker;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.baggage.propagation.W3CBaggagePropagator;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.context.propagation.TextMapPropagator;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.data.StatusData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LindenTracingTest {

  private static final Tuple ORDER = Tuple.of("kind", "order");
  private static final Template ORDERS = Template.of("kind", "order");

  private final InMemorySpanExporter spans = InMemorySpanExporter.create();
  private final OpenTelemetrySdk telemetry =
      OpenTelemetrySdk.builder()
          .setTracerProvider(
              SdkTracerProvider.builder()
                  .addSpanProcessor(SimpleSpanProcessor.create(spans))
                  .build())
          .setPropagators(
              ContextPropagators.create(
                  TextMapPropagator.composite(
                      W3CBaggagePropagator.getInstance(), W3CTraceContextPropagator.getInstance())))
          .build();
  private final LindenTracing tracing = new LindenTracing(telemetry);
  private final Space space = Linden.at("mem:").observe(tracing).open();
  private final Span request = telemetry.getTracer("shop").spanBuilder("request").startSpan();

  @AfterEach
  void close() {
    space.close();
  }

  @Test
  void oneTraceRunsFromThePutThroughEveryStageWithItsBaggage() {
    space.worker("packer").on(ORDERS, job -> job.put(Tuple.of("kind", "parcel"))).start();
    space
        .worker("shipper")
        .on(Template.of("kind", "parcel"), job -> job.put(Tuple.of("kind", "note")))
        .start();
    put(ORDER, "acme");

    SpanData packing = ended("process packer");
    SpanData shipping = ended("process shipper");
    assertThat(packing.getKind()).isEqualTo(SpanKind.CONSUMER);
    assertThat(packing.getParentSpanId()).isEqualTo(request.getSpanContext().getSpanId());
    assertThat(shipping.getParentSpanId()).isEqualTo(packing.getSpanId());
    assertThat(shipping.getTraceId()).isEqualTo(request.getSpanContext().getTraceId());
    Context last = tracing.contextOf(space.read(Template.of("kind", "note")));
    assertThat(Baggage.fromContext(last).getEntryValue("tenant")).isEqualTo("acme");
  }

  @Test
  void aTraceThatIsThereIsKept() {
    Map<String, String> given = Map.of("traceparent", "from elsewhere");
    put(ORDER.policy(Policy.DEFAULT.trace(given)), "acme");
    assertThat(space.read(ORDERS).tuple().policy().trace()).isEqualTo(given);
  }

  @Test
  void baggageThatDoesNotFitCostsNeitherThePutNorTheTrace() {
    put(ORDER, "x".repeat(5000));
    assertThat(space.read(ORDERS).tuple().policy().trace()).containsOnlyKeys("traceparent");
  }

  @Test
  void aPutOutsideAnyTraceIsUnchanged() {
    space.put(ORDER);
    assertThat(space.read(ORDERS).tuple()).isEqualTo(ORDER);
  }

  @Test
  void aMalformedTraceStartsANewOne() {
    space.put(ORDER.policy(Policy.DEFAULT.trace(Map.of("traceparent", "nonsense"))));
    space.worker("packer").on(ORDERS, job -> {}).start();
    assertThat(ended("process packer").getParentSpanContext().isValid()).isFalse();
  }

  @Test
  void thrownAndChosenFailuresAreRecorded() {
    space.putAll(List.of(ORDER, Tuple.of("kind", "parcel")));
    Worker.Handler throwing =
        job -> {
          throw new IllegalStateException("no boxes");
        };
    space.worker("packer").on(ORDERS, throwing).start();
    space
        .worker("shipper")
        .on(Template.of("kind", "parcel"), job -> job.reject("no address"))
        .start();

    SpanData packing = ended("process packer");
    assertThat(packing.getStatus().getDescription()).contains("no boxes");
    assertThat(packing.getEvents()).map(EventData::getName).containsExactly("exception");
    assertThat(ended("process shipper").getStatus())
        .isEqualTo(StatusData.create(StatusCode.ERROR, "no address"));
  }

  private void put(Tuple tuple, String tenant) {
    Context context =
        Context.root().with(request).with(Baggage.builder().put("tenant", tenant).build());
    Runnable put = () -> space.put(tuple);
    context.wrap(put).run();
  }

  private SpanData ended(String name) {
    return await()
        .pollInterval(ofMillis(5))
        .until(
            () ->
                spans.getFinishedSpanItems().stream()
                    .filter(span -> span.getName().equals(name))
                    .findAny(),
            Optional::isPresent)
        .orElseThrow();
  }
}
