package dev.interleave.offload.sql.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.interleave.offload.delivery.Fault;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainInsertTest {
    private static PlainInsert parse(String sql) throws Fault {
        Set<LexicalRule> rules = Set.of(LexicalRule.SQLITE);
        return PlainInsert.of(SqlText.check(sql, rules), rules);
    }

    @Test
    void repeatsTheRowAsItIsWritten() throws Fault {
        PlainInsert insert =
                parse("/* a */ insert into main . [Odd name] (a, \"values\") -- b\r\nvalues (?, ')', 1); -- c");

        assertThat(insert.table()).isEqualTo("main . [Odd name]");
        assertThat(insert.tableName()).isEqualTo("Odd name");
        assertThat(insert.joined("INSERT", 2))
                .isEqualTo("INSERT into main . [Odd name] (a, \"values\") -- b\r\nvalues (?, ')', 1), (?, ')', 1)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT OR IGNORE INTO t VALUES (?)",
                "INSERT INTO t VALUES (?) ON CONFLICT DO NOTHING",
                "INSERT INTO t VALUES (?), (?)",
                "INSERT INTO t VALUES (?1)",
                "INSERT INTO t VALUES (?, (SELECT max(a) FROM t))",
                "INSERT INTO t VALUES (f(?))",
                "INSERT INTO t SELECT ?",
                "INSERT INTO t DEFAULT VALUES",
                "REPLACE INTO t VALUES (?)",
                "UPDATE t SET a = ?"
            })
    void takesNoStatementThatCouldReadOrSkipARow(String sql) throws Fault {
        assertThat(parse(sql)).isNull();
    }

    @Test
    void takesNoStatementWithAnOptimizerHint() throws Fault {
        assertThat(parse("INSERT /*+ SET_VAR(time_zone = '+00:00') */ INTO t VALUES (?)"))
                .isNull();
    }

    @Test
    void takesNoStatementThatWouldGrowTooLarge() throws Fault {
        assertThat(parse("INSERT INTO t VALUES (?" + ", ?".repeat(127) + ")")).isNotNull();
        assertThat(parse("INSERT INTO t VALUES (?" + ", ?".repeat(128) + ")")).isNull();
        assertThat(parse("INSERT INTO t VALUES ('" + "x".repeat(2048) + "')")).isNull();
    }
}
