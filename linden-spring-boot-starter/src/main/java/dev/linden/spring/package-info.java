/** Linden in Spring Boot: a {@link dev.linden.Space} bean, and worker methods. */
@NullMarked
package dev.linden.spring;

import org.jspecify.annotations.NullMarked;
