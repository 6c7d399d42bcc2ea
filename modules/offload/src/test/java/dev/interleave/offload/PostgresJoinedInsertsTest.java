package dev.interleave.offload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.offload.testing.DatabaseServer;
import dev.interleave.offload.testing.TestDatabase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("databases")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PostgresJoinedInsertsTest extends JoinedInsertsContract {
    private DatabaseServer host;

    @BeforeAll
    void launchDatabase() throws IOException {
        host = TestDatabase.postgres();
    }

    @AfterAll
    void removeDatabase() throws IOException {
        host.close();
    }

    @Override
    TestDatabase emptyDatabase() throws Exception {
        host.reset();
        host.execute("CREATE FUNCTION one() RETURNS int STABLE RETURN 1");
        return host;
    }

    @Test
    void eachJobHasItsOwnCountAlsoAfterATriggerIsAdded() throws Exception {
        expectOwnCountsAlsoAfter(
                "CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
                "CREATE TRIGGER skip BEFORE INSERT ON item FOR EACH ROW WHEN (NEW.id % 2 = 1) EXECUTE FUNCTION skip()");
    }

    @Test
    void rowsShareTheirStatementAndKeepTheirOrderAndTheirBytes() throws Exception {
        database.execute("CREATE TABLE t (place SERIAL, n INTEGER, data BYTEA)");

        runAsBacklog("INSERT INTO public.t (n, data) VALUES (?, ?)", n -> List.of(n + 1, new byte[] {-1}));

        assertThat(database.column("SELECT count(*) FROM t WHERE place = n AND data = '\\xff'"))
                .containsExactly(Integer.toString(JOBS));
        assertThat(database.column("SELECT count(*) FROM t GROUP BY xmin::text, cmin::text"))
                .contains("32");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            true  # CREATE TYPE e AS ENUM ('a') | CREATE TABLE t (a SERIAL UNIQUE REFERENCES item CHECK (a > 0), b e, c TIMESTAMP DEFAULT now())
            false # CREATE TABLE "T" (a int)
            false # CREATE TABLE t (a int UNIQUE REFERENCES t (a))
            false # CREATE TABLE t (a int, b int DEFAULT one())
            false # CREATE TABLE t (a int CHECK (a > one()))
            false # CREATE DOMAIN d AS int CHECK (VALUE > one()) | CREATE TABLE t (a d)
            false # CREATE TABLE t (a int) | CREATE RULE r AS ON INSERT TO t DO ALSO NOTIFY c
            false # CREATE TABLE t (a int) | ALTER TABLE t ENABLE ROW LEVEL SECURITY
            false # CREATE TABLE t (a int) PARTITION BY LIST (a)
            false # CREATE TABLE p (a int) PARTITION BY LIST (a) | CREATE TABLE t PARTITION OF p DEFAULT
            false # CREATE VIEW t AS SELECT id FROM item
            """)
    void joinsOnlyWhereNoRowCanTell(boolean joins, String definition) throws Exception {
        assertThat(joinsInto(definition)).isEqualTo(joins);
    }
}
