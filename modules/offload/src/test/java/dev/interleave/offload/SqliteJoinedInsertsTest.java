package dev.interleave.offload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.offload.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteJoinedInsertsTest extends JoinedInsertsContract {
    @Override
    TestDatabase emptyDatabase() {
        return () -> TestDatabase.sqlite(scratch).url() + "?foreign_keys=on";
    }

    @Test
    void eachJobHasItsOwnCountAlsoAfterATriggerIsAdded() throws Exception {
        expectOwnCountsAlsoAfter(
                "CREATE TRIGGER skip BEFORE INSERT ON ITEM WHEN NEW.id % 2 BEGIN SELECT RAISE(IGNORE); END");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            true  # create  table t (a UNIQUE NOT NULL CHECK (a > 0)) | CREATE INDEX i ON t (a)
            false # CREATE TABLE other (a)
            false # CREATE TABLE t (a UNIQUE on conflict ignore)
            false # CREATE TABLE t (a UNIQUE REFERENCES "t" (a))
            false # CREATE TABLE t (a REFERENCES item)
            false # CREATE VIEW t AS SELECT 1
            false # CREATE VIRTUAL TABLE t USING fts5(a)
            """)
    void joinsOnlyWhereNoRowCanTell(boolean joins, String definition) throws Exception {
        assertThat(joinsInto(definition)).isEqualTo(joins);
    }
}
