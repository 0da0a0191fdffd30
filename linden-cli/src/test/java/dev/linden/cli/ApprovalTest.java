package dev.linden.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;

/** Runs examples/approval, each party a process of its own, with Chromium for the person. */
class ApprovalTest {

  @Test
  void agentScriptPersonAndWorkerCooperateAndTheAgentCannotForge(@TempDir Path folder)
      throws Exception {

    try (Chromium browser = new Chromium();
        Spawned run = Spawned.example("approval", folder)) {
      BufferedReader said = run.process().inputReader();
      String link = said.readLine();
      assertThat(link).as(run.err()).startsWith("Open the inbox: ");
      browser.driver.get(link.substring(link.indexOf("http")));
      browser.sees("#waiting", "from verifier");
      browser.press("Take");
      browser.sees(".lineage", "draft put by agent");
      browser.press("Edit what approving puts");
      WebElement data = browser.find("[name=data]");
      String edited = data.getDomProperty("value").replace("200.", "200. Well done!");
      data.clear();
      data.sendKeys(edited);
      browser.press("Approve");

      assertThat(said.lines())
          .satisfiesExactly(
              line ->
                  assertThat(line)
                      .startsWith("agent: tried to verify its own draft")
                      .contains("may not put"),
              line -> assertThat(line).isEqualTo("agent: drafts Sales came to 200."),
              line ->
                  assertThat(line).isEqualTo("verifier: the sum is right, in the draft from agent"),
              line ->
                  assertThat(line)
                      .isEqualTo(
                          "courier: delivers, as approved by you: Sales came to 200. Well done!"));
      assertThat(run.process().waitFor()).as(run.err()).isZero();
      assertThat(run.err()).doesNotContain("eyJ", "Traceback");
    }
  }
}
