package dev.linden.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgramsTest extends InProcess {

  private static final String APPROVAL =
      """
      (let [order (take {:kind "order"})]
        (put {:kind "approve" :order (:id order)} {:data (:data order)})
        (take {:kind "approved" :order (:id order)})
        (put {:kind "ship" :count (get-in order [:tags :count])}))
      """;

  @Test
  void programWaitsBetweenEvaluatorsAndCanBeAskedAbout() {
    String id = linden("eval", APPROVAL).text("/id");
    String order = linden("put kind=order count=3 --data 7").text("/id");
    linden("evaluator --drain").lines();
    assertThat(linden("ls kind=approve").each("/data")).containsExactly("7");
    assertThat(linden("programs " + id).each("/line")).containsExactly("3");
    assertThat(linden("programs --query", "[:find ?name :where [_ :local/name ?name]]").lines())
        .containsExactly("[\"order\"]");
    assertThat(
            linden("query", "[:find ?line :where [$programs _ :continuation/line ?line]]").lines())
        .containsExactly("[3]");
    linden("put kind=approved order=" + order).lines();
    linden("evaluator --drain").lines();
    assertThat(count("kind=ship count=3")).isOne();
    assertThat(linden("programs").lines()).isEmpty();
  }

  @Test
  void waitPrintsTheValueOrSaysWhyThereIsNone() {
    linden("eval", "(+ 1\n (nope))")
        .isRefusal(2, "the program", "line 2, column 3", "nope is not defined");
    linden("eval --key sum --wait 1ms", "{:sum (+ 1 2)}").isRefusal(1, "no evaluator has begun it");
    linden("eval --key loop --fuel 1000", "(loop [] (recur))").lines();
    assertThat(linden("evaluator --drain").status()).isEqualTo(5);
    assertThat(linden("eval --key sum --wait 1m", "{:sum (+ 1 2)}").lines())
        .containsExactly("{\"sum\":3}");
    linden("eval --key loop --wait 1m", "(loop [] (recur))")
        .isRefusal(5, "line 1, column 10: out of fuel");
  }

  @Test
  void cancelTakesTheIdThatEvalPrinted() {
    String id = linden("eval", "(take {:kind \"never\"} \"1h\")").text("/id");
    linden("evaluator --drain").lines();
    assertThat(linden("cancel " + id).lines()).containsExactly("{\"cancelled\":2}");
    assertThat(linden("programs").lines()).isEmpty();
  }
}
