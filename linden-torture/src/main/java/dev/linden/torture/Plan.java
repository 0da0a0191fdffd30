package dev.linden.torture;

import dev.linden.torture.fault.Hazard;
import dev.linden.torture.fault.Spell;
import dev.linden.torture.rig.Brand;
import java.time.Duration;
import java.util.Set;

/**
 * What one run is to do. Faults go on until each has had a turn and the three minimums are reached.
 *
 * @param limit how long that may take before the run fails
 */
record Plan(
    Brand brand,
    long seed,
    int nodes,
    Set<Hazard> hazards,
    Spell spell,
    Duration duration,
    long operations,
    int faults,
    Duration limit) {}
