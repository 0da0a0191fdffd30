package dev.linden.internal.worker;

import dev.linden.Template;
import dev.linden.Worker;

/** One kind of work. */
record Route(Template template, Worker.Handler handler) {}
