package dev.linden.spring.shop;

import dev.linden.Job;
import dev.linden.Kind;
import dev.linden.Tag;
import dev.linden.Tuple;
import dev.linden.spring.LindenWorker;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Its worker methods run the script that a test has left for the customer. */
@Service
public class Billing {

  @Kind("order")
  public record Order(@Tag String customer, int cents) {}

  @Kind("mail")
  public record Mail(@Tag String customer) {}

  public interface Script {
    void run(Job job) throws Exception;
  }

  private final Map<String, Script> scripts = new ConcurrentHashMap<>();
  private final EntityManager entities;

  Billing(EntityManager entities) {
    this.entities = entities;
  }

  public void script(String customer, Script script) {
    scripts.put(customer, script);
  }

  @Transactional
  public void invoice(String customer, Runnable then) {
    entities.persist(new Invoice(customer));
    then.run();
  }

  @LindenWorker(
      name = "${shop.worker}",
      threads = "${shop.threads:2}",
      rank = "3",
      lease = "${shop.lease:2m}")
  @Transactional
  public Mail bill(Order order, Job job) throws Exception {
    entities.persist(new Invoice(order.customer()));
    scripts.getOrDefault(order.customer(), unused -> {}).run(job);
    return new Mail(order.customer());
  }

  @LindenWorker(template = "{\"kind\": \"rush\"}")
  @Transactional(transactionManager = "jdbc", propagation = Propagation.REQUIRES_NEW)
  public List<Mail> rush(Order order, Job job) throws Exception {
    scripts.get(order.customer()).run(job);
    return List.of(new Mail(order.customer()), new Mail(order.customer()));
  }

  @LindenWorker(template = "{\"kind\": \"quote\", \"cents\": {\"$gt\": ${shop.least:0}}}")
  @Transactional(readOnly = true)
  Tuple quote(Tuple request) {
    return Tuple.of("kind", "price")
        .data(2 * request.tag("cents", Integer.class))
        .inReplyTo(request);
  }
}
