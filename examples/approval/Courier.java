import dev.linden.Kind;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Tag;
import dev.linden.Tuple;
import java.util.concurrent.CountDownLatch;

/** Delivers one approved report. Its token is in LINDEN_TOKEN. */
public class Courier {

  @Kind("approved")
  public record Approved(@Tag String report, String text) {}

  public static void main(String[] arguments) throws InterruptedException {
    CountDownLatch delivered = new CountDownLatch(1);
    try (Space space = Linden.open(arguments[0])) {
      space
          .worker("courier")
          .on(
              Approved.class,
              (approved, job) -> {
                String by = job.entry().putBy();
                System.out.println("courier: delivers, as approved by " + by + ": " + approved.text);
                job.put(Tuple.of("kind", "delivered", "report", approved.report));
                delivered.countDown();
              })
          .start();
      delivered.await();
    }
  }
}
