package dev.interleave.offload;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.codec.Value;
import dev.interleave.offload.sql.connection.DatabaseConnection;
import dev.interleave.offload.sql.connection.DatabaseUrl;
import dev.interleave.offload.sql.text.PlainInsert;
import dev.interleave.offload.sql.text.SqlText;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A run of plain inserts shares multi-row statements, and each job ends as it would have alone. */
abstract class JoinedInsertsContract extends OffloadFixture {
    static final int JOBS = 3_000;

    /** Submits the jobs during an outage, so that they come to the database in full batches. */
    final void runAsBacklog(String sql, IntFunction<List<?>> bind) throws Exception {
        startWithBacklog(() -> IntStream.range(0, JOBS)
                .mapToObj(n -> client.call("submit", Value.of(sql), Value.from(bind.apply(n))))
                .toList()
                .forEach(CompletableFuture::join));
        drain();
    }

    /** Tells whether inserts are joined into a table {@code t} that these statements, split at a bar, make. */
    final boolean joinsInto(String definition) throws Exception {
        database.execute(definition.split("\\|"));
        try (DatabaseConnection connection =
                DatabaseUrl.parse(database.url(), database.password()).open()) {
            SqlText text = SqlText.check("INSERT INTO T VALUES (?)", connection.lexicalRules());
            return connection.join(requireNonNull(PlainInsert.of(text, connection.lexicalRules())), 2) != null;
        }
    }

    @Test
    void everyJobGetsItsOwnValuesAndOnlyTheBadOnesFail() throws Exception {
        runAsBacklog("insert into item (id, note, n) values (?, ?, 7);", n -> switch (n) {
            case 500 -> List.of(499, "a second 499");
            case 1_000 -> List.of(n);
            case 1_001 -> List.of(n, "one", "too many");
            default -> Arrays.asList(n, n % 3 == 0 ? null : "note " + n);
        });

        assertThat(failed("id")).containsExactly("501", "1001", "1002");
        assertThat(failed("error").get(1)).contains("2 placeholders", "1 values");
        assertThat(database.column("SELECT concat(id, coalesce(note, ''), n) FROM item ORDER BY id"))
                .isEqualTo(IntStream.range(0, JOBS)
                        .filter(n -> n != 500 && n != 1_000 && n != 1_001)
                        .mapToObj(n -> n + (n % 3 == 0 ? "" : "note " + n) + 7)
                        .toList());
    }

    @Test
    void aRowCannotReferToOneThatALaterJobInserts() throws Exception {
        database.execute(
                "CREATE TABLE node (id INTEGER PRIMARY KEY, parent INTEGER, FOREIGN KEY (parent) REFERENCES node (id))");

        runAsBacklog("INSERT INTO node VALUES (?, ?)", n -> List.of(n, n == 1_100 ? n + 1 : 0));

        assertThat(failed("id")).containsExactly("1101");
    }

    /** @param triggerThatSkipsOddIds statements after which an insert into {@code item} skips the rows with an odd id */
    final void expectOwnCountsAlsoAfter(String... triggerThatSkipsOddIds) throws Exception {
        start();
        assertThat(countsOfInserts(0)).containsOnly(1L);

        database.execute(triggerThatSkipsOddIds);

        assertThat(countsOfInserts(JOBS))
                .isEqualTo(IntStream.range(0, JOBS).mapToObj(n -> 1L - n % 2).toList());
    }

    final List<Object> countsOfInserts(int firstId) {
        List<CompletableFuture<Value>> replies = IntStream.range(firstId, firstId + JOBS)
                .mapToObj(id -> client.call("execute", Value.of(INSERT), Value.from(List.of(id, "x"))))
                .toList();
        return replies.stream().map(reply -> Value.toJava(reply.join())).toList();
    }
}
