package dev.linden.examples;

import dev.linden.Entry;
import dev.linden.Kind;
import dev.linden.Linden;
import dev.linden.Space;
import dev.linden.Tag;
import dev.linden.Template;

/** Records as tuples, and a worker whose result commits with its completion. */
public final class Invoices {

  @Kind("send-invoice")
  record SendInvoice(@Tag String customer, long invoice) {}

  @Kind("sent")
  record Sent(@Tag String customer, String subject) {}

  private Invoices() {}

  public static void main(String[] args) {
    try (Space space = Linden.open(args.length > 0 ? args[0] : "mem:")) {

      space
          .worker("mailer")
          .threads(4)
          .on(
              SendInvoice.class,
              (invoice, job) ->
                  job.put(new Sent(invoice.customer(), "invoice " + invoice.invoice())))
          .start();

      space.put(new SendInvoice("acme", 42));

      Entry sent = space.read(Template.of(Sent.class).and("customer", "acme"));
      System.out.println(sent.as(Sent.class));
    }
  }
}
