package dev.interleave.benchmarks.plan;

import dev.interleave.report.results.Point;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A benchmark method with values for its parameters. Charts and ratios that name equal trials share their samples.
 *
 * @param mine whether the student's classes go in front of ours
 * @param jvmArguments what this trial's library needs, and no other JVM gets
 * @param wholeProcess whether {@code benchmark} is a main class, which is timed from its JVM's start to its end. It gets
 *     the parameters as system properties
 * @param warmups how many times the usual warm-up it gets
 */
public record Trial(
        String benchmark,
        Map<String, String> parameters,
        boolean mine,
        List<String> jvmArguments,
        boolean wholeProcess,
        int warmups) {
    private static final String CONTENDER = "contender";

    public static Trial of(Class<?> type, String method) {
        return named(type.getCanonicalName() + "." + method);
    }

    /** Takes the full name of a JMH method. */
    public static Trial named(String benchmark) {
        return new Trial(benchmark, Map.of(), false, List.of(), false, 1);
    }

    public static Trial ofProcess(Class<?> main) {
        return new Trial(main.getName(), Map.of(), false, List.of(), true, 1);
    }

    public Trial withJvmArguments(String... arguments) {
        return new Trial(benchmark, parameters, mine, List.of(arguments), wholeProcess, warmups);
    }

    public Trial withWarmups(int times) {
        return new Trial(benchmark, parameters, mine, jvmArguments, wholeProcess, times);
    }

    public Trial with(String parameter, Object value) {
        Map<String, String> more = new TreeMap<>(parameters);
        more.put(parameter, value.toString());
        return new Trial(benchmark, more, mine, jvmArguments, wholeProcess, warmups);
    }

    public Trial onTheReference() {
        return new Trial(benchmark, parameters, false, jvmArguments, wholeProcess, warmups);
    }

    public Trial onMyClasses() {
        return new Trial(benchmark, parameters, true, jvmArguments, wholeProcess, warmups);
    }

    @Override
    public String toString() {
        String values = parameters.entrySet().stream()
                .sorted(Comparator.comparing(entry -> !entry.getKey().equals(CONTENDER)))
                .map(entry -> " " + (entry.getKey().equals(CONTENDER) ? entry.getValue() : entry))
                .collect(Collectors.joining());
        return benchmark.replaceFirst("^[a-z.]+", "").replace("Benchmark.", ".") + values + (mine ? Point.YOURS : "");
    }
}
