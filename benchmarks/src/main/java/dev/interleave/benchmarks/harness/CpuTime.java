package dev.interleave.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The processor time of the whole machine so far, in ticks.
 *
 * @param used the time for which its cores ran something
 * @param stolen the time for which they would have, while the host of this virtual machine ran something else
 */
record CpuTime(long used, long stolen) {
    private static final Path STAT = Path.of("/proc/stat");

    /** Only Linux says. Elsewhere no time is ever stolen. */
    static CpuTime now() throws IOException {
        return Files.isReadable(STAT) ? parse(Files.readAllLines(STAT).get(0)) : new CpuTime(0, 0);
    }

    /** The columns, from proc_stat(5), are user, nice, system, idle, iowait, irq, softirq and steal. */
    static CpuTime parse(String line) {
        long[] ticks =
                Stream.of(line.split(" +")).skip(1).mapToLong(Long::parseLong).toArray();
        return new CpuTime(ticks[0] + ticks[1] + ticks[2] + ticks[5] + ticks[6], ticks[7]);
    }

    /** Idle time is left out, so that many idle cores cannot hide what was taken from a busy one. */
    double percentStolenSince(CpuTime before) {
        long lost = stolen - before.stolen;
        return lost <= 0 ? 0 : 100.0 * lost / (lost + used - before.used);
    }
}
