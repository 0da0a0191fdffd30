package dev.linden.spring.shop;

import dev.linden.Space;
import dev.linden.Tuple;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.Id;
import jakarta.persistence.PostPersist;
import java.util.UUID;

@Entity
@EntityListeners(Invoice.Archiver.class)
public class Invoice {

  @Id UUID id = UUID.randomUUID();
  String customer;

  protected Invoice() {}

  public Invoice(String customer) {
    this.customer = customer;
  }

  /** Puts during the flush, which is part of the commit. */
  public static class Archiver {
    private final Space space;

    public Archiver(Space space) {
      this.space = space;
    }

    @PostPersist
    void archive(Invoice invoice) {
      space.put(Tuple.of("kind", "archive", "customer", invoice.customer));
    }
  }
}
