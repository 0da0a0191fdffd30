package dev.linden.spring;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method of a singleton bean the handler of a {@link dev.linden.Worker}.
 *
 * <pre>{@code
 * @LindenWorker(threads = "${billing.threads:4}")
 * @Transactional
 * public SendReceipt book(Payment payment) { … }
 * }</pre>
 *
 * <p>Its parameters are any of: one record, the {@link dev.linden.Job}, its {@link
 * dev.linden.Tuple} and its {@link dev.linden.Entry}. It may return a tuple, a record, or a
 * collection or {@code Optional} of those, which are put when the job completes. If it is
 * transactional, the job completes inside that transaction, and any failure rolls that back.
 *
 * <p>Every attribute may hold property placeholders.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface LindenWorker {

  /**
   * The template, as JSON. A record parameter adds its kind, unless this names one, and then this
   * may be left out.
   */
  String template() default "";

  /** For the audit and for {@code prefer}; default the bean's name, a dot and the method's name. */
  String name() default "";

  /** How many jobs run at once. */
  String threads() default "1";

  /** A worker with a lower number goes first. */
  String rank() default "0";

  /**
   * How long after this process dies its jobs are taken again, such as {@code 2m}; default 30 s.
   */
  String lease() default "";
}
