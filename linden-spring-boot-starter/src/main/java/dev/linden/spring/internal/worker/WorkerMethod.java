package dev.linden.spring.internal.worker;

import dev.linden.Job;
import dev.linden.Worker;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.stream.Stream;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.StaticMethodMatcherPointcut;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.util.ReflectionUtils;

/** Calls a method of a bean, through its proxy, for each job. Thread-safe. */
final class WorkerMethod implements Worker.Handler {

  private final Object bean;
  private final Method invocable;
  private final Signature signature;
  private final Completion completion;

  /** Throws {@link IllegalArgumentException} if the method cannot be called as it is written. */
  WorkerMethod(
      Object bean, Class<?> type, Method method, Signature signature, Completion completion) {
    int unadvisable = Modifier.PRIVATE | Modifier.FINAL;
    if (Modifier.isStatic(method.getModifiers())
        || (AopUtils.isCglibProxy(bean) && (method.getModifiers() & unadvisable) != 0)) {
      throw new IllegalArgumentException(
          "a call would not go through its bean: it must not be static, private or final");
    }
    if (AnnotatedElementUtils.hasAnnotation(method, Async.class)
        || AnnotatedElementUtils.hasAnnotation(type, Async.class)) {
      throw new IllegalArgumentException(
          "its jobs would be done before it has run: remove @Async, and set threads");
    }
    this.bean = bean;
    this.invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
    this.signature = signature;
    this.completion = completion;
    ReflectionUtils.makeAccessible(invocable);
    if (new AnnotationTransactionAttributeSource(false).getTransactionAttribute(method, type)
        != null) {
      advise(type, method);
    }
  }

  private void advise(Class<?> type, Method method) {
    if (!(bean instanceof Advised proxy)
        || Stream.of(proxy.getAdvisors())
            .noneMatch(advisor -> advisor.getAdvice() instanceof TransactionInterceptor)) {
      throw new IllegalArgumentException(
          "it is @Transactional, but its bean has no transactional proxy: enable transaction management, in proxy mode");
    }
    StaticMethodMatcherPointcut only =
        new StaticMethodMatcherPointcut() {
          @Override
          public boolean matches(Method called, Class<?> target) {
            return AopUtils.getMostSpecificMethod(called, type).equals(method);
          }
        };
    proxy.addAdvisor(new DefaultPointcutAdvisor(only, completion));
  }

  @Override
  public void handle(Job given) throws Exception {
    MethodJob job = new MethodJob(given);
    completion.current.set(job);
    try {
      job.conclude(invocable.invoke(bean, signature.arguments(job)), null);
    } catch (InvocationTargetException e) {
      ReflectionUtils.rethrowException(e.getTargetException());
    } finally {
      completion.current.remove();
    }
  }
}
