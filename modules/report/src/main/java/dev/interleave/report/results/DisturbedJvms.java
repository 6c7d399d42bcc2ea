package dev.interleave.report.results;

/**
 * The JVMs of a run from which a virtual machine's host took more than {@value #PERCENT}% of the processor time.
 *
 * @param repeated those that were run again, and are part of no score
 * @param kept those that count, since the run had no time to repeat them
 */
public record DisturbedJvms(int repeated, int kept) {
    public static final int PERCENT = 3;
}
