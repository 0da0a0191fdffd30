package dev.linden.internal.facts.datalog.syntax;

import dev.linden.internal.facts.edn.Form;
import java.util.List;

/** One of the definitions that share a name: any one of them makes the rule hold. */
public record Rule(Form form, Head head, List<Clause> clauses) {}
