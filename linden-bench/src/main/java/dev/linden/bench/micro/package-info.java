/** JMH benchmarks of the matcher and the codecs: {@code ./dev bench jmh}. */
@NullMarked
package dev.linden.bench.micro;

import org.jspecify.annotations.NullMarked;
