package dev.interleave.course.rules;

import dev.interleave.course.rules.Access.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Each method in {@code from} passes what it did to each method in {@code to}, by a happens-before edge.
 *
 * <p>Some variable must be written in one and read in the other, in modes at least this strong. Any other variable
 * that passes between them without release and acquire must be written before such a write, and read after such a read.
 */
public record Handoff(List<String> from, Mode write, List<String> to, Mode read) implements Rule {

    public Handoff {
        if (from.isEmpty() || to.isEmpty() || write == null || read == null) {
            throw new IllegalArgumentException("a handoff needs from, write, to and read");
        }
    }

    private record Pair(Access write, int writeIndex, Access read, int readIndex) {
        boolean isAtLeast(Mode writeMode, Mode readMode) {
            return write.mode().isAtLeast(writeMode)
                    && read.mode().isAtLeast(readMode)
                    && !write.isLockedApartFrom(read);
        }

        boolean carries(Pair data) {
            return isAtLeast(Mode.RELEASE, Mode.ACQUIRE) && data.writeIndex < writeIndex && readIndex < data.readIndex;
        }
    }

    @Override
    public List<String> scope() {
        return Stream.concat(from.stream(), to.stream()).toList();
    }

    @Override
    public Optional<Violation> check(Code code) {
        return from.stream()
                .flatMap(writer -> to.stream().flatMap(reader -> between(code, writer, reader).stream()))
                .findFirst();
    }

    private Optional<Violation> between(Code code, String writer, String reader) {
        List<Pair> pairs = pairs(Accesses.of(code, List.of(writer)), Accesses.of(code, List.of(reader)));
        if (pairs.isEmpty()) {
            return Optional.of(new Violation(
                    "%s reads no field that %s writes, so nothing orders the two.".formatted(reader, writer),
                    Code.start(to, code.named(reader))));
        }
        if (pairs.stream().noneMatch(pair -> pair.isAtLeast(write, read))) {
            // The pair that was meant to do the job has an explicit mode, or else the first read, and then the last
            // write.
            return pairs.stream()
                    .max(Comparator.comparing((Pair pair) ->
                                    pair.write().ordered() || pair.read().ordered())
                            .thenComparing(pair -> -pair.readIndex())
                            .thenComparing(Pair::writeIndex))
                    .map(pair -> blame(pair, write, read));
        }
        if (!write.isAtLeast(Mode.RELEASE) || !read.isAtLeast(Mode.ACQUIRE)) {
            return Optional.empty();
        }
        return pairs.stream()
                .filter(data -> !data.write().variable().isEmpty()
                        && !data.read().variable().isEmpty())
                .filter(data -> !data.isAtLeast(Mode.RELEASE, Mode.ACQUIRE))
                .filter(data -> pairs.stream().noneMatch(pair -> pair.carries(data)))
                .findFirst()
                .map(data -> blame(data, Mode.RELEASE, Mode.ACQUIRE));
    }

    private static Violation blame(Pair pair, Mode writeMode, Mode readMode) {
        if (pair.write().isLockedApartFrom(pair.read())) {
            return new Violation(
                    "This read of %s is under another lock than the write on line %d, so nothing orders the two."
                            .formatted(
                                    pair.read().variable(), pair.write().place().getLineNumber()),
                    pair.read().place());
        }
        return pair.write().mode().isAtLeast(writeMode)
                ? pair.read().tooWeak(readMode)
                : pair.write().tooWeak(writeMode);
    }

    private static List<Pair> pairs(List<Access> writer, List<Access> reader) {
        Stream.Builder<Pair> pairs = Stream.builder();
        for (int w = 0; w < writer.size(); w++) {
            for (int r = 0; r < reader.size(); r++) {
                Access written = writer.get(w);
                Access seen = reader.get(r);
                if (written.does(Kind.WRITE) && seen.does(Kind.READ) && written.mayMeet(seen)) {
                    pairs.add(new Pair(written, w, seen, r));
                }
            }
        }
        return pairs.build().toList();
    }
}
